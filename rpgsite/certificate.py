"""The certificate that a site with no proxy makes for itself, so that staff can use HTTPS from other computers.

No authority signs it, so people know it by its fingerprint. It is therefore kept until it is about to expire,
whatever addresses the computer has later.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from django.conf import settings

from game.errors import unwritable
from game.files.drafts import draft_in
from game.files.locks import lock

LIFETIME = timedelta(days=820)  # Apple's systems refuse more than 825
RENEWED_WITHIN = timedelta(days=30)


def path() -> Path:
    """The file holds both the certificate and its private key."""
    return settings.DATA_DIR / "certificate.pem"


def ensure(hosts: list[str]) -> str:
    """Makes a certificate for `hosts`, unless a valid one is stored. Returns its SHA-256 fingerprint."""
    try:
        with lock(settings.DATA_DIR / "start.lock"):
            certificate = _stored() or _make(hosts)
    except OSError as error:
        raise unwritable(settings.DATA_DIR, error) from error
    return certificate.fingerprint(hashes.SHA256()).hex(":").upper()


def _stored() -> x509.Certificate | None:
    with suppress(FileNotFoundError, ValueError):
        certificate = x509.load_pem_x509_certificate(path().read_bytes())
        if certificate.not_valid_before_utc < datetime.now(UTC) < certificate.not_valid_after_utc - RENEWED_WITHIN:
            return certificate
    return None


def _make(hosts: list[str]) -> x509.Certificate:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Chalk & Dagger")])
    names = [_general_name(host) for host in dict.fromkeys(hosts) if host.isascii()]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        # Whoever installs it as trusted must not thereby trust this laptop to vouch for other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    with draft_in(settings.DATA_DIR) as draft:
        draft.write_bytes(certificate.public_bytes(pem) + private)
        draft.replace(path())
    return certificate


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host.strip("[]")))
    except ValueError:
        return x509.DNSName(host.lstrip("."))
