"""Give all of the recogniser's sources one time, which is a checksum of them, and print it.

A cached kernel is trusted as long as its files keep their times, although it also holds constants
from other files. With this time, kernels outlast an upgrade exactly when they are still right.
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
