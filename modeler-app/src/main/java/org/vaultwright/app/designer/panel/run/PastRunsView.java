package org.vaultwright.app.designer.panel.run;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.run.inspect.PastRun;

/** A model's earlier runs, and a chart of how long the latest took. */
final class PastRunsView extends SplitPane {
    private static final int BARS = 40;
    private static final int LEAST_SLOTS = 12;

    PastRunsView(List<PastRun> newestFirst) {
        RowsTable table = new RowsTable("past-runs", "Past runs");
        table.show(
                List.of("Run", "Started (UTC)", "Result", "Took", "Loaded"),
                newestFirst,
                run -> List.of(
                        String.valueOf(run.id()),
                        Wording.moment(new Moment(run.started().time().truncatedTo(ChronoUnit.SECONDS))),
                        EnumSpelling.of(run.status()),
                        Optional.ofNullable(run.duration())
                                .map(Wording::duration)
                                .orElse(""),
                        run.beganLoading() ? (run.isWhole() ? "the model" : "a part") : "nothing"));
        getItems().addAll(table, chart(newestFirst));
        setDividerPositions(0.68);
    }

    private static Node chart(List<PastRun> newestFirst) {
        NumberAxis seconds = new NumberAxis();
        seconds.setLabel("seconds");
        seconds.setMinorTickVisible(false);
        List<PastRun> shown = newestFirst.stream()
                .limit(BARS)
                .sorted(Comparator.comparingLong(PastRun::id))
                .toList();
        // Spare slots to the right keep a few bars from growing as wide as the chart.
        List<String> slots = Stream.concat(
                        shown.stream().map(run -> String.valueOf(run.id())),
                        IntStream.range(shown.size(), LEAST_SLOTS).mapToObj(" "::repeat))
                .toList();
        BarChart<String, Number> chart =
                new BarChart<>(new CategoryAxis(FXCollections.observableArrayList(slots)), seconds);
        chart.setId("run-durations");
        chart.setAccessibleText("Durations of the latest runs");
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setBarGap(0);
        chart.setCategoryGap(3);
        chart.setMinSize(0, 0);
        XYChart.Series<String, Number> series = new XYChart.Series<>();
        for (PastRun run : shown) {
            XYChart.Data<String, Number> bar = new XYChart.Data<>(
                    String.valueOf(run.id()),
                    requireNonNullElse(run.duration(), Duration.ZERO).toMillis() / 1000.0);
            bar.setNode(new StackPane());
            bar.getNode()
                    .pseudoClassStateChanged(PseudoClass.getPseudoClass("failed"), run.status() != RunStatus.SUCCEEDED);
            series.getData().add(bar);
        }
        chart.getData().add(series);
        return chart;
    }
}
