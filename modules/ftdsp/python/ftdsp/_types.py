"""Type aliases, and the options that are given by name."""

from typing import Any, Literal, NoReturn

import numpy.typing as npt

from . import _native

Image = npt.NDArray[Any]
Border = Literal["reflect_101", "reflect", "replicate", "constant"]
Norm = Literal["l1", "l2"]


class OptionTable(dict[str, int]):
    """Maps the values of a parameter to OpenCV's constants. An unknown value raises ValueError."""

    def __init__(self, parameter_name: str, /, **constants: int) -> None:
        super().__init__(constants)
        self.parameter_name = parameter_name

    def __missing__(self, value: object) -> NoReturn:
        raise ValueError(
            f"{self.parameter_name} is {value!r}; it must be one of {', '.join(map(repr, self))}"
        )


BORDER_TYPES = OptionTable(
    "border",
    reflect_101=_native.BORDER_REFLECT_101,
    reflect=_native.BORDER_REFLECT,
    replicate=_native.BORDER_REPLICATE,
    constant=_native.BORDER_CONSTANT,
)
NORM_TYPES = OptionTable("norm", l1=_native.NORM_L1, l2=_native.NORM_L2)
SCHARR_KSIZE = -1
