"""`descent halve`"""

from model.labs.halving.spec import SPEC

from model.commands.report import Report
from model.running.stepper import Stepper


def add_arguments(parser):
    parser.add_argument("--steps", type=int)


def run(options):
    stepper = Stepper(SPEC.build(SPEC.table, SPEC.settings))
    stepper.finish(options.steps)
    return Report.of(SPEC, stepper, 0, 0, [])
