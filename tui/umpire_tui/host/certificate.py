"""The page's certificate, which the host signs itself."""

import ssl
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from umpire.errors import InputError
from umpire_tui.host.folder import write_private

# Apple's systems want at most 825 days, a subject alternative name, and `serverAuth`.
_LIFETIME = timedelta(days=825)
_CLOCKS_DIFFER_BY = timedelta(days=1)


class Certificate:
    """It is made the first time that it is wanted, and again only when it has run out."""

    def __init__(self, folder: Path, addresses: Sequence[str]) -> None:
        path = folder / "page.pem"
        try:
            if not path.exists() or _has_run_out(_certificate_in(path)):
                write_private(path, _new_key_and_certificate(addresses))
            self.fingerprint = _certificate_in(path).fingerprint(hashes.SHA256()).hex().upper()
            self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.context.load_cert_chain(path)
        except (ValueError, ssl.SSLError):
            advice = f"The page's certificate is damaged. To get a new one, delete {path}"
            raise InputError(advice) from None


def _certificate_in(path: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificate(path.read_bytes())


def _has_run_out(certificate: x509.Certificate) -> bool:
    return certificate.not_valid_after_utc < datetime.now(UTC) + _CLOCKS_DIFFER_BY


def _new_key_and_certificate(addresses: Sequence[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Umpire")])
    other_names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    other_names += [x509.IPAddress(ip_address(address)) for address in addresses]
    start = datetime.now(UTC) - _CLOCKS_DIFFER_BY
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME - timedelta(seconds=1))  # Both ends count.
        .add_extension(x509.SubjectAlternativeName(other_names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
