"""The clusters lab, put together."""

from collections.abc import Callable, Mapping

import numpy as np

from gui import dialogs
from gui.labs.clusters.drawing import Drawing
from gui.labs.clusters.elbow import Elbow
from gui.labs.clusters.overlay import CentreOverlay
from gui.labs.clusters.train import train_page
from gui.labs.lab import AskToSave
from gui.labs.point_lab import PointLab
from gui.panels.columns import ColumnsPanel
from gui.panels.maths import MathsPanel, Shares
from gui.panels.points import PointsPanel
from gui.panels.stage import Stage
from gui.panels.start import StartPanel
from gui.plots.cards import ChoiceCard, View
from gui.state.document import Document
from gui.state.naming import suggest
from gui.state.player import Player
from gui.tasks import run_task
from gui.widgets.layout import page
from model.data.points import Box, axes_of, points_of
from model.data.settings import Roles
from model.display import plural
from model.errors import Refusal
from model.kmeans.lloyd import Did, HalfStep
from model.labs.clusters import explain
from model.labs.clusters.problem import KMeans
from model.labs.clusters.spec import SPEC
from model.progress import Progress

HOME = Box(0, 10, 0, 10)
PACE = 2
"""Half-steps a second. A whole run is often only a dozen."""
READABLE_PACE = 10
"""Any faster, a button that names each half-step would only flicker."""


class ClustersLab(PointLab):
    player: Player[KMeans]

    def __init__(self, ask_to_save: AskToSave) -> None:
        document = Document(SPEC)
        drawing = Drawing(document)
        super().__init__(document, ask_to_save, lambda: HOME, "Distortion J", drawing.build)
        player, canvas = self.player, self.canvas
        canvas.overlay = self.overlay = overlay = CentreOverlay(canvas, player, drawing.end)
        stage = Stage(canvas, overlay.note)
        self.headline = stage.headline
        self.elbow = Elbow(document, player)
        shares = Shares(explain.share_headers, explain.shares)
        self.arrange(
            stage,
            ChoiceCard({"elbow": View("Elbow", "Elbow: choosing k", self.elbow)}),
            {
                "Train": lambda: train_page(overlay, player),
                "Model": lambda: page(ColumnsPanel(document, fewest=2, words=False), None),
                "Explore": lambda: page(StartPanel(player, 4, drawing.end, drawing.end), None),
                "Maths": lambda: MathsPanel(document, player, explain.sections, shares),
                "Points": lambda: PointsPanel(canvas),
            },
        )
        player.moved.connect(self._show_step)
        player.launched.connect(lambda: drawing.follow(player))
        player.launched.connect(self._tell_next_seed)
        drawing.follow(player)
        player.set_speed(PACE)

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {"Points with Their Clusters…": self._export}

    def stop(self) -> None:
        self.elbow.stop()
        super().stop()

    def _tell_next_seed(self) -> None:
        if moment := self.player.moment:
            moment.problem.next_seed = self.player.next_seed

    def _show_step(self) -> None:
        moment, name = self.player.moment, "Assign points"
        blurred = self.player.running and self.player.pace > READABLE_PACE
        if blurred or (moment and (moment.rewound or moment.ending)):
            name = "Step"
        elif moment and HalfStep.read(moment.record.states[-1]).did is Did.ASSIGN:
            name = "Move centres"
        self.transport.name_step(name)
        self.headline.setText(f"k-means, {plural(self.document.settings.k, 'cluster')}")
        self.canvas.redraw()

    def _export(self) -> None:
        """Write the clusters that are on screen, numbered as their centres are."""
        from model.files.exports.spreadsheet import point_columns, table_columns, write_table

        if not (moment := self.player.moment):
            raise Refusal(f"There are no clusters to export yet. {self.status().sentence}")
        kmeans, document = moment.problem, self.document
        table, owners = kmeans.table, kmeans.owners(moment)
        header, columns = (
            table_columns(table)
            if len(table.columns) > 2
            else point_columns(points_of(table, Roles((0, 1))), axes_of(table, Roles((0, 1))))
        )
        suggestion = suggest(document, " clusters.csv", dialogs.usual_folder())
        path = dialogs.path_to_save(self, "Export the clusters", suggestion, {".csv": "CSV table"})

        def write(progress: Progress) -> None:
            clusters = kmeans.clusters(owners, *kmeans.columns.values) + np.int8(1)
            write_table(path, [*header, "Cluster"], [*columns, clusters], progress)

        run_task(self, f"Writing “{path.name}”…", write)
