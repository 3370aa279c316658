from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str
    reach: str
    holds: bool
    is_an_aim: bool = False  # and no bound, so that missing it does not fail the run

    def __str__(self):
        return f"| {self.work} | {self.measured} | {self.reach} | {'yes' if self.holds else '**no**'} |"
