"""The exceptions whose text is written for the user."""


class Refusal(Exception):
    """Input that cannot be used. Its text is one plain line that names the cause."""


class TooLittle(Refusal):
    """There is not enough data yet. Nothing is wrong with what there is."""


class Question(Refusal):
    """Input that can be taken in more than one way, so that the user must say which."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option
        """The command-line option that settles it."""


class Unsuited(Refusal):
    """A setting that is on, and that does not suit the data."""

    def __init__(self, message: str, setting: str, cure: str) -> None:
        super().__init__(message)
        self.setting, self.cure = setting, cure
        """Its name, and the words on a button that turns it off."""
