"""The public key inside an OpenSSH certificate. It stays the same when that is renewed."""

_SUFFIX = b"-cert-v01@openssh.com"
_KEY_FIELDS = {b"ssh-ed25519": 1, b"ssh-dss": 4, b"sk-ecdsa-sha2-nistp256": 3}
"""RSA, ECDSA and sk-ssh-ed25519 keys have two."""


def certified_key(blob: bytes) -> bytes:
    """A plain key is returned as it is. sshd has checked the certificate already.

    A certificate begins with its type, a nonce and the key's fields, each after its length.
    """
    kind, rest = _split(blob)
    if not kind.endswith(_SUFFIX):
        return blob
    kind = kind[4 : -len(_SUFFIX)]
    _nonce, rest = _split(rest)
    name = kind + b"@openssh.com" if kind.startswith(b"sk-") else kind
    key = len(name).to_bytes(4) + name
    for _field in range(_KEY_FIELDS.get(kind, 2)):
        field, rest = _split(rest)
        key += field
    return key


def _split(data: bytes) -> tuple[bytes, bytes]:
    end = 4 + int.from_bytes(data[:4])
    return data[:end], data[end:]
