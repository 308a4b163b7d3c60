package org.vaultwright.app.designer.inspector.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.RunDetail;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.inspect.LoggedRun;

/** How many rows broke each of a source's rules in the latest runs. */
public final class RuleCountsView extends LoadedCardView {
    private static final int RUNS_SHOWN = 8;

    private final Supplier<Source> source;

    public RuleCountsView(ProjectSession session, Path file, Supplier<Source> source) {
        super(session, () -> CardId.of(file, source.get()), "rule-counts");
        this.source = source;
    }

    @Override
    protected void ask(BackgroundQuery query, CardId card) {
        query.askNext(
                workspace ->
                        workspace.loggedRuns(List.of(card.file().toString()), history -> history.latest(RUNS_SHOWN)),
                this::show,
                this::say);
    }

    private void show(List<LoggedRun> newestFirst) {
        Map<String, List<String>> counts = new LinkedHashMap<>();
        newestFirst.stream()
                .flatMap(run -> run.about(RunDetail.Subject.RULE).stream())
                .filter(rule -> Name.of(rule.source()).equals(source.get().name()))
                .forEach(rule -> counts.computeIfAbsent(rule.name(), name -> new ArrayList<>())
                        .add(0, Wording.number(rule.rows())));
        if (counts.isEmpty()) {
            say("Each update counts the rows that break a rule. None has yet.");
            return;
        }
        box.getChildren().setAll(Controls.label("Rows that broke them, the latest run last", "strong"));
        counts.forEach((rule, rows) -> {
            Label name = Controls.label(rule);
            name.setMinWidth(Region.USE_PREF_SIZE);
            Label numbers = Controls.label(String.join("  ·  ", rows), "muted", "rule-count");
            numbers.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            box.getChildren().add(new HBox(8, name, Controls.spacer(), numbers));
        });
    }
}
