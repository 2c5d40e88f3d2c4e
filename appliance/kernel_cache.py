"""numba's cache on disk, made to outlast a pulled plug and a full or read-only card.

numba neither syncs nor checks its files, and raises whatever goes wrong with them. One bad file
would stop every later start.
"""

import logging
import pickle
import zlib
from functools import cache
from pathlib import Path
from typing import Any, cast

from numba.core import caching
from numba.core.dispatcher import Dispatcher

log = logging.getLogger(__name__)

_SEAL_LENGTH = 8


class KernelCache(caching.FunctionCache):
    """What cannot be loaded is compiled, and what cannot be saved is used all the same."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        # numba minds only the kernel's own file, but an imported kernel is compiled into it too.
        imported = {
            cast(Any, value)._cache.stamp
            for value in function.__globals__.values()
            if isinstance(value, Dispatcher) and value.__module__ != function.__module__
        }
        self.stamp: Any = self._impl.locator.get_source_stamp(), frozenset(imported)
        self._cache_file = _SealedFiles(self.cache_path, self._impl.filename_base, self.stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling may raise anything
            _warn_once("the cache of compiled kernels is damaged, and is being made again")
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            try:
                self._cache_file._load_index()
            except Exception:
                self.flush()
            super().save_overload(signature, compiled)
        except OSError as error:
            _warn_once(f"cannot save compiled kernels ({error.strerror}), so starts will be slow")


class _SealedFiles(caching.IndexDataCacheFile):
    """Damaged machine code would unpickle well and then crash, so a checksum follows the pickle."""

    def _dump(self, content: Any) -> bytes:
        data = super()._dump(content)
        return data + _seal(data)

    def _load_data(self, name: str) -> Any:
        data = Path(self._data_path(name)).read_bytes()
        sealed = not data.endswith(pickle.STOP)  # or else plain numba wrote it
        if sealed and _seal(data[:-_SEAL_LENGTH]) != data[-_SEAL_LENGTH:]:
            raise pickle.UnpicklingError(name)
        return pickle.loads(data)


def _seal(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)


@cache
def _warn_once(text: str) -> None:
    log.warning("%s", text)


# numba looks only in folders that it can write, and gives up if there is none. As a last resort,
# take its first two (NUMBA_CACHE_DIR and __pycache__) as they are.
_locators: list[Any] = caching.CacheImpl._locator_classes
_locators += [
    type("ReadOnly", (locator,), {"ensure_cache_path": lambda self: None})
    for locator in _locators[:2]
]
