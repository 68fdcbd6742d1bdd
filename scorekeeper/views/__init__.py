"""What the screens are told. They hold no rules of their own."""
