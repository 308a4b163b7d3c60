package org.vaultwright.app.designer.inspector.live;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.explain.IdentityReport;
import org.vaultwright.core.resolved.CardId;

/** What a loaded identity map holds: its largest clusters, and those whose keys disagree on their durable key. */
public final class ClustersView extends LoadedCardView {
    private static final int MOST = 12;

    public ClustersView(ProjectSession session, Supplier<CardId> map) {
        super(session, map, "identity-clusters");
    }

    @Override
    protected void ask(BackgroundQuery query, CardId map) {
        say("Reading…");
        query.askNext(workspace -> workspace.explainer().identities(map, MOST), this::show, this::say);
    }

    private void show(IdentityReport report) {
        if (report.keyCount() == 0) {
            say("The map holds no keys yet. Run Update to see its clusters and conflicts.");
            return;
        }
        say("%s in %s."
                .formatted(Wording.count(report.keyCount(), "key"), Wording.count(report.clusterCount(), "cluster")));
        box.getChildren().add(Controls.label(Wording.count(report.conflictCount(), "conflict"), "strong"));
        box.getChildren()
                .add(Controls.paragraph(
                        report.conflictCount() == 0
                                ? "The keys of each cluster share one durable key."
                                : "These keys came to share a master after each had its durable key, so their histories stay apart.",
                        "remark"));
        list(report.conflicts(), cluster -> Wording.count(cluster.durableKeyCount(), "durable key"), "conflict");
        box.getChildren().add(Controls.label("Largest clusters, by master", "strong"));
        list(report.largest(), cluster -> Wording.count(cluster.keyCount(), "key"), "cluster");
    }

    private void list(
            List<IdentityReport.Cluster> clusters, Function<IdentityReport.Cluster, String> size, String styleClass) {
        for (IdentityReport.Cluster cluster : clusters) {
            Label amount = Controls.label(size.apply(cluster), "muted");
            amount.setMinWidth(Region.USE_PREF_SIZE);
            box.getChildren()
                    .add(Controls.styled(
                            new HBox(Controls.label(cluster.master().label()), Controls.spacer(), amount), styleClass));
        }
    }
}
