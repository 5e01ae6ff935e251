"""What to say of a step's task, given what is on screen now."""

from gui.lessons.lesson_lab import LessonLab
from model.lessons.conditions import OF_A_RUN, met
from model.lessons.lesson import Step
from model.running.timeline import Moment

DONE_EARLIER = "You have done this step. Try more, or go on."
EVENTS = {"heard"}
"""What has happened stays so, though it is over."""


class Replies:
    def __init__(self, step: Step, lesson_lab: LessonLab) -> None:
        self._step, self._lesson_lab = step, lesson_lab
        self._done = False
        self._done_at: Moment | None = None

    def success(self) -> str:
        """Nothing until the task is done. The step's reply then lasts for as long as it is true."""
        lesson_lab, until = self._lesson_lab, self._step.until
        now, then = lesson_lab.lab.player.moment, self._done_at
        if met(until, lesson_lab.read):
            self._done, self._done_at = True, now
        elif not self._done:
            return ""
        else:
            past = set(EVENTS)
            if now and then and now.problem is then.problem and now.iteration > then.iteration:
                past |= {*OF_A_RUN, *lesson_lab.lab.document.spec.measures}
            if not met({name: until[name] for name in until.keys() - past}, lesson_lab.read):
                return DONE_EARLIER
        return lesson_lab.fill(self._step.done or "Done.")

    def hint(self) -> str:
        """The first hint that fits."""
        fitting = (hint for hint in self._step.hints if met(hint.when, self._lesson_lab.read))
        return next((self._lesson_lab.fill(hint.say) for hint in fitting), "")
