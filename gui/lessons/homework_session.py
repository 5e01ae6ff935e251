"""A lesson whose answers, tries and work are kept, so that a student can hand them in."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gui import dialogs
from gui.labs.lab import Lab
from gui.labs.lab_tabs import LabTabs
from gui.lessons.answer_form import AnswerForm
from gui.lessons.homework_file import HomeworkFile
from gui.lessons.lesson_lab import LessonLab
from gui.lessons.session import LessonSession
from model.data.dataset import Dataset
from model.errors import Refusal
from model.files.recovery_files import RecoveryFiles
from model.homework import archive
from model.homework.answers import Homework, Response, Work, belong, handed_in, unanswered
from model.lessons.lesson import Answer
from model.lessons.scenes import Offer, Scene


class HomeworkSession(LessonSession):
    def __init__(self, path: Path, lab_tabs: LabTabs, copy: RecoveryFiles) -> None:
        super().__init__(path, lab_tabs)
        self._responses = list(unanswered(self.lesson).steps)
        self._work: dict[int, Work] = {}
        self._proof: dict[int, Work] = {}
        self._on_show = False
        """Whether the lab holds the work of the step at `place`."""
        self.file = HomeworkFile(lab_tabs, self._present, copy)
        self.file.saved.connect(self._count_saved_tries)
        self._form = AnswerForm()
        self._form.edited.connect(self._take_typing)
        self._form.submitted.connect(self._submit)
        self.step_panel.add_homework(self.file, self._form)
        for lab in self.labs:
            lab.keeper = self.file
            lab.document.filed.connect(self.file.note_change)
            lab.player.moved.connect(partial(self._note_run, lab))

    @classmethod
    def resumed(
        cls, homework: Homework, lab_tabs: LabTabs, copy: RecoveryFiles
    ) -> "HomeworkSession":
        with TemporaryDirectory() as unpacked:
            session = cls(archive.unpack(homework, Path(unpacked)), lab_tabs, copy)
        try:
            session._adopt(homework)
        except BaseException:
            session.close()
            raise
        return session

    def begin(self) -> None:
        self.go_to(self.place)
        self.file.show_state()

    def again(self) -> None:
        """The answer and its tries stay."""
        self._lab.settle()
        made = not self.lesson.guided and self._lab.document.table != self._given(self.place)
        question = f"Starting again takes away your changes to the {self._lab.document.spec.data}."
        if made and dialogs.ask(self._lab, question, "Keep them", "Start again"):
            return
        self._on_show = False
        self._work.pop(self.place, None)
        super().again()

    def close(self) -> None:
        if hasattr(self, "file"):  # A faulty lesson is closed before it has one.
            self.file.end(keep_copy=not self._on_show)
        super().close()

    @property
    def blank_steps(self) -> list[int]:
        """The numbers of the steps that ask for something, and have been given nothing."""
        return [
            number
            for number, each in enumerate(self._responses, 1)
            if each.kind != "reading" and each.answer is None and not each.done
        ]

    def _prepare_scenes(self, offers: Mapping[str, Offer]) -> list[Scene]:
        """The lesson is packed here too: later, a turn would find this session half built."""
        scenes = super()._prepare_scenes(offers)
        self._handout = archive.handout(self.path, self.lesson)
        return scenes

    def _count_saved_tries(self) -> None:
        self._responses = list(map(handed_in, self._responses))

    @property
    def _lab(self) -> Lab:
        return self._lesson_labs[self.step.lab].lab

    @property
    def _response(self) -> Response:
        return self._responses[self.place]

    def _respond(self, **changes: Any) -> None:
        self._responses[self.place] = replace(self._response, **changes)
        self.file.note_change()

    def _adopt(self, homework: Homework) -> None:
        answers, steps = homework.answers, self.lesson.steps
        labs = {(place, work.content.lab) for place, work in homework.work.items()}
        if not belong(answers, self.lesson) or any(steps[n].lab != lab for n, lab in labs):
            raise Refusal("This homework is damaged: its answers are not for its lesson.")
        for place, work in homework.work.items():
            spec = self._lesson_labs[work.content.lab].lab.document.spec
            settings = spec.settings_for(work.content.table, work.content.settings)
            self._work[place] = Work(replace(work.content, settings=asdict(settings)))
        self._responses, self.place = list(answers.steps), answers.place
        self._proof = dict(homework.proof)
        self.done = {n for n, each in enumerate(answers.steps) if each.done}
        self.done |= {n for n in homework.work if not steps[n].task}
        self.file.name.setText(answers.student)
        self.file.origin = homework.origin

    def _present(self) -> Homework:
        self._keep_work()
        student, responses = self.file.name.text().strip(), tuple(map(handed_in, self._responses))
        answers = replace(unanswered(self.lesson), steps=responses, student=student)
        made = any(work.content.table != self._given(n) for n, work in self._work.items())
        work, proof = dict(self._work), dict(self._proof)
        return Homework(replace(answers, place=self.place), self._handout, work, proof, made)

    def _given(self, place: int) -> Dataset:
        content = self._scenes[self.lesson.scene(place)[0]].content
        assert content
        return content.table

    def _keep_work(self) -> None:
        if not self._on_show:
            return
        old, new = self._work.get(self.place), Work(self._lab.document.content_with_runs())
        if old and new.is_like(old):
            self._work[self.place] = old if new.playing == old.playing else new
            return
        self._work[self.place] = new
        # A later step that was only looked at will go on from this work, not from the old.
        for later in range(self.place + 1, len(self.lesson.steps)):
            work, answered = self._work.get(later), self._responses[later].given
            if self.lesson.steps[later].fresh or answered or not (old and work):
                break
            if work.content.table == old.content.table:
                del self._work[later]

    def _note_run(self, lab: Lab) -> None:
        if not lab.player.running:
            self.file.note_change()

    def _send_points_home(self) -> None:
        """They stay with their step."""

    def _make_room(self) -> None:
        """Nothing is asked, since each step's work is kept."""

    def _set_scenes(self, lesson_lab: LessonLab, places: range) -> None:
        super()._set_scenes(lesson_lab, places)
        if work := self._work.get(self.place):
            lesson_lab.lab.document.open(work.content, None, self.lesson.title)

    def _enter(self, places: range) -> None:
        self._lab.settle()
        self._keep_work()
        self._on_show = False
        super()._enter(places)
        self._on_show, response = True, self._response
        self._form.ask(self.step, response.answer)
        if self.step.choices:
            self.step_panel.show_chosen(response.answer)
        if self.step.task and response.done:
            self._set_done(True)
        self.file.note_change()
        self._notice()

    def _notice(self) -> None:
        if self._on_show:
            super()._notice()

    def _judge(self, choice: Answer) -> None:
        self._respond(answer=choice.text, tries=(*self._response.tries, choice.text))
        super()._judge(choice)
        self._set_done(choice.right)

    def _succeed(self, remark: str) -> None:
        waiting = self._waiting
        if waiting and self.step.until:
            self._proof[self.place] = Work(self._lab.document.content_with_runs())
        super()._succeed(remark)
        if waiting:
            self._set_done(True)

    def _set_done(self, done: bool) -> None:
        self._respond(done=done)
        self._waiting = not done
        (self.done.add if done else self.done.discard)(self.place)
        self.step_panel.mark(self.place, self.done, self._waiting)

    def _take_typing(self) -> None:
        answer, question = self._form.answer, self.step.number
        if answer != self._response.answer:
            self._respond(answer=answer)
            self.step_panel.withdraw_reply()
            open_number = question and question.value is None and isinstance(answer, float)
            self._set_done(bool(open_number or (self.step.sentence and answer)))

    def _submit(self) -> None:
        question, fill = self.step.number, self._lesson_labs[self.step.lab].fill
        try:
            right = question.judge(self._try_number()) if question else None
            if self._form.answer is None:
                raise Refusal("Write your answer first.")
        except Refusal as refusal:
            self.step_panel.say(str(refusal), good=False)
            return
        if right is False:
            self.step_panel.say("Not quite. Look again, and try another number.", good=False)
        else:
            usual = "That is right." if right else "Your teacher will read this answer."
            self._succeed(fill(self.step.done or usual))

    def _try_number(self) -> float:
        number, tries = self._form.number(), self._response.tries
        if tries[-1:] != (number,):
            self._respond(tries=(*tries, number))
        return number
