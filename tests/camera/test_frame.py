import numpy as np
import pytest

from appliance.camera.frame import Frame
from appliance.errors import InputError


@pytest.mark.parametrize(
    ("shapes", "kind"),
    [
        ([(480, 640), (120, 160), (120, 160)], np.uint8),
        ([(480, 640), (240, 320), (320, 240)], np.uint8),
        ([(481, 640), (240, 320), (240, 320)], np.uint8),
        ([(4, 4, 2), (2, 2, 1), (2, 2, 1)], np.uint8),
        ([(0, 0)] * 3, np.uint8),
        ([(4, 4), (2, 2), (2, 2)], np.float32),
    ],
)
def test_planes_that_do_not_fit_are_refused(shapes, kind):
    with pytest.raises(InputError, match="planes must be"):
        Frame(*(np.zeros(shape, kind) for shape in shapes), 0)
