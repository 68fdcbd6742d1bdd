# A thin YOLO pose model with two classes: a whole card, and the index in a card's corner.
nc: 2
kpt_shape: [7, 2]
reg_max: 8
activation: torch.nn.ReLU()

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]] # 3: stride 8
  - [-1, 1, Conv, [80, 3, 2]]
  - [-1, 1, Bottleneck, [80, True, 1, [3, 3], 1.0]] # 5: stride 16
  - [-1, 1, Conv, [112, 3, 2]]
  - [-1, 1, Bottleneck, [112, True, 1, [3, 3], 1.0]]

head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [80, 1, 1]]
  - [-1, 1, Bottleneck, [80, True, 1, [3, 3], 1.0]] # 11: stride 16
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, Conv, [48, 3, 1]] # 16: stride 8
  - [[16, 11], 1, Pose, [nc, kpt_shape]]
