package org.vaultwright.app.designer.inspector.live;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.inspector.form.Editor;
import org.vaultwright.app.designer.session.Inquiry;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.explain.IdentityReport;
import org.vaultwright.core.resolve.CardId;

/** What a loaded identity map holds: its largest clusters, and those whose keys disagree on their durable key. */
public final class ClustersView implements Editor {
    private static final int MOST = 12;

    private final Session session;
    private final Supplier<CardId> map;
    private final Inquiry inquiry;
    private final VBox box = Ui.styled(new VBox(), "form");
    private List<Object> asked = List.of();

    public ClustersView(Session session, Supplier<CardId> map) {
        this.session = session;
        this.map = map;
        inquiry = new Inquiry(session);
        box.setId("identity-clusters");
    }

    @Override
    public Node node() {
        return box;
    }

    @Override
    public void refresh() {
        CardId id = map.get();
        List<Object> question = List.of(
                id,
                session.databasesProperty().getValue(),
                Optional.ofNullable(session.runs().get(id)));
        if (!question.equals(asked)) {
            asked = question;
            say("Reading…");
            inquiry.askNext(workspace -> workspace.explainer().identities(id, MOST), this::show, this::say);
        }
    }

    private void say(String text) {
        box.getChildren().setAll(Ui.paragraph(text, "remark"));
    }

    private void show(IdentityReport report) {
        if (report.keyCount() == 0) {
            say("The map holds no keys yet. Run Update to see its clusters and conflicts.");
            return;
        }
        say("%s in %s."
                .formatted(Words.count(report.keyCount(), "key"), Words.count(report.clusterCount(), "cluster")));
        box.getChildren().add(Ui.label(Words.count(report.conflictCount(), "conflict"), "strong"));
        box.getChildren()
                .add(Ui.paragraph(
                        report.conflictCount() == 0
                                ? "The keys of each cluster share one durable key."
                                : "These keys came to share a master after each had its durable key, so their histories stay apart.",
                        "remark"));
        list(report.conflicts(), cluster -> Words.count(cluster.durableKeyCount(), "durable key"), "conflict");
        box.getChildren().add(Ui.label("Largest clusters, by master", "strong"));
        list(report.largest(), cluster -> Words.count(cluster.keyCount(), "key"), "cluster");
    }

    private void list(
            List<IdentityReport.Cluster> clusters, Function<IdentityReport.Cluster, String> size, String styleClass) {
        for (IdentityReport.Cluster cluster : clusters) {
            Label amount = Ui.label(size.apply(cluster), "muted");
            amount.setMinWidth(Region.USE_PREF_SIZE);
            box.getChildren()
                    .add(Ui.styled(new HBox(Ui.label(cluster.master().label()), Ui.spacer(), amount), styleClass));
        }
    }
}
