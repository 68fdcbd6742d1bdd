"""The certificate without which no browser lets a page use a phone's camera."""

import datetime
import ipaddress
import ssl
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ..storage.folder import write_private
from .addresses import own_addresses

VALID_FOR = datetime.timedelta(days=820)  # Apple refuses more than 825


def ensure(folder: Path) -> Path:
    """Return a file with a private key and a self-signed certificate. It is kept, so that a phone warns only once."""
    path = folder / "phone.pem"
    now = datetime.datetime.now(datetime.UTC)
    if not _is_usable(path, now):
        write_private(path, _new_key_and_certificate(now))
    return path


def _is_usable(path: Path, now: datetime.datetime) -> bool:
    try:
        # This raises unless the file holds a key that fits the certificate.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
        return x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > now
    except (OSError, ValueError):
        return False


def _new_key_and_certificate(now: datetime.datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "UNO table referee")])
    hosts = [x509.DNSName("localhost"), *(x509.IPAddress(ipaddress.ip_address(address)) for address in own_addresses())]
    yesterday = now - datetime.timedelta(days=1)  # a phone's clock may be behind
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), yesterday, now + VALID_FOR)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private_key = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private_key + certificate.public_bytes(pem)
