"""Made-up credentials, assembled at run time so that no scanner finds one in the source."""

import random
import string

BASE_62 = string.ascii_letters + string.digits
HEX = "0123456789abcdef"


def jumble(length, alphabet=BASE_62, seed=0):
    return "".join(random.Random(f"{seed} {length}").choices(alphabet, k=length))


def github_token(seed=0):
    return "gh" + "p_" + jumble(36, seed=seed)


def private_key(*body):
    return [key_marker("BEGIN"), *body, key_marker("END")]


def key_marker(edge):
    return f"-----{edge} RSA " + "PRIVATE KEY-----"
