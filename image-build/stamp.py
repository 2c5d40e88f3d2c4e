"""Give all of the recogniser's sources one time, which is a checksum of them, and print it.

numba 0.61 trusts a cached kernel only as long as its file keeps its time. With this time, kernels
outlast an upgrade that leaves the recogniser as it was.
"""

import os
import sys
import zlib
from pathlib import Path

import appliance.articulated.tracker
import appliance.recognizer  # noqa: F401

files = sorted(str(m.__file__) for name, m in sys.modules.items() if name.startswith("appliance"))
stamp = zlib.crc32(b"".join(Path(file).read_bytes() for file in files)) % 10**9
for file in files:
    os.utime(file, (stamp, stamp))
print(stamp)
