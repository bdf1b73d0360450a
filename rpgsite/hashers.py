from django.contrib.auth.hashers import Argon2PasswordHasher


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """OWASP's minimum for Argon2id. Django's defaults keep a class waiting for seconds at login."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
