package org.vaultwright.app.designer.canvas;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.CardLook;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.edit.StarProposal;
import org.vaultwright.core.edit.VaultProposal;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

/** Drafts cards, and lists them for the user to rename, leave out or accept. */
public final class ProposalReview {
    private record Line(Card card, CheckBox wanted, TextField name) {}

    private final ModelCanvas canvas;
    private final ProjectSession session;
    private final Path file;

    public ProposalReview(ModelCanvas canvas) {
        this.canvas = canvas;
        session = canvas.session();
        file = canvas.modelCards().file();
    }

    /** The sources that name their data and feed nothing yet. */
    public static List<CanvasCard> idleSources(ModelCards modelCards) {
        Set<Name> feeding = modelCards.wires().stream().map(Wire::from).collect(toSet());
        return modelCards.canvasCards().stream()
                .filter(canvasCard -> canvasCard.card() instanceof Source source && source.namesItsRows())
                .filter(canvasCard -> !feeding.contains(canvasCard.key()))
                .toList();
    }

    /** For the selected sources, or with none selected for all that feed nothing. */
    public void vault() {
        List<CanvasCard> selected = canvas.modelCards().canvasCards(canvas.selected()).stream()
                .filter(canvasCard -> canvasCard.kind() == CardKind.SOURCE)
                .toList();
        vault(selected.isEmpty() ? idleSources(canvas.modelCards()) : selected);
    }

    void vault(List<CanvasCard> sources) {
        Workspace workspace = session.workspace();
        canvas.whileBusy(
                "Looking for keys…",
                () -> workspace.evidence(sources.stream().map(CanvasCard::id).toList()),
                seen -> offer(
                        "Proposed vault",
                        "Nothing to propose: these sources feed the vault already, or no column of theirs looks like a key. Drag a key column onto the canvas to start a hub.",
                        project -> project.model(file).orElse(null) instanceof VaultModel vault
                                ? project.withModel(file, VaultProposal.propose(vault, seen))
                                : project));
    }

    public static boolean canProposeStar(ModelCanvas canvas) {
        return canvas.modelCards().model().layer() == Layer.DIMENSIONAL
                && canvas.edits()
                        .only()
                        .filter(placedCard -> placedCard.canvasCard().kind() == CardKind.LINK)
                        .isPresent();
    }

    /** For the selected link. */
    public void star() {
        canvas.edits()
                .only()
                .ifPresent(link -> offer(
                        "Proposed star",
                        "Nothing to propose.",
                        project -> StarProposal.propose(session.resolved(), file, link.key())));
    }

    private void offer(String title, String nothing, UnaryOperator<Project> propose) {
        session.attempt(() -> {
            ModelCards before = canvas.modelCards();
            Project proposed = propose.apply(session.project());
            if (proposed.equals(session.project())) {
                throw new RefusedEdit(nothing);
            }
            ModelCards after = before.in(proposed);
            GridPane grid = Controls.styled(new GridPane(), "proposal-lines");
            List<Line> lines = new ArrayList<>();
            for (CardLook look : CardLook.all(after, Set.of()).stream()
                    .filter(each -> !each.canvasCard().linked())
                    .toList()) {
                Card card = look.canvasCard().card();
                Optional<Card> old = before.model().card(card.layoutKey());
                if (old.isEmpty()) {
                    lines.add(addLine(grid, card, summary(look)));
                } else if (!old.get().equals(card)) {
                    grid.addRow(
                            grid.getRowCount(),
                            new Region(),
                            Theme.badge(KindLook.of(card.cardKind()), 20),
                            Controls.label(card.name().text()),
                            Controls.label(
                                    card instanceof Source
                                            ? "is read in full, so that deletions are noticed"
                                            : "gets another feed",
                                    "muted"));
                }
            }
            ScrollPane scroll = Controls.styled(new ScrollPane(grid), "proposal-scroll");
            scroll.setFitToWidth(true);
            scroll.setFocusTraversable(false);
            new ModalDialog(title)
                    .wide()
                    .text("Rename or untick what you like. All of it can be edited on the canvas afterwards.")
                    .content(scroll)
                    .cancellable()
                    .mainAnswer("Accept", () -> accept(title, propose, lines))
                    .show(canvas);
        });
    }

    private static Line addLine(GridPane grid, Card card, String summary) {
        Line line = new Line(card, new CheckBox(), new TextField(card.name().text()));
        line.wanted().setSelected(true);
        line.wanted().setAccessibleText("Add " + card.name());
        line.name().setAccessibleText("Name of the " + card.cardKind().label());
        line.name().disableProperty().bind(line.wanted().selectedProperty().not());
        grid.addRow(
                grid.getRowCount(),
                line.wanted(),
                Theme.badge(KindLook.of(card.cardKind()), 20),
                line.name(),
                Controls.paragraph(summary, "muted"));
        return line;
    }

    private static String summary(CardLook look) {
        if (look.canvasCard().card() instanceof Satellite satellite
                && satellite.attributes().isEmpty()) {
            return satellite.kind() == Satellite.Kind.STATUS
                    ? "says when a key is deleted"
                    : "says when a relationship ends";
        }
        return Wording.listed(
                look.rows().stream().flatMap(row -> row.column().stream()).toList());
    }

    private void accept(String title, UnaryOperator<Project> propose, List<Line> lines) {
        List<Name> unwanted = lines.stream()
                .filter(line -> !line.wanted().isSelected())
                .map(line -> line.card().name())
                .toList();
        Project project = CardRemoval.cards(propose.apply(session.project()), file, unwanted);
        for (Line line : lines) {
            if (line.wanted().isSelected()) {
                project = Renames.card(
                        project,
                        session.project(),
                        file,
                        line.card().name(),
                        Name.of(line.name().getText().strip()));
            }
        }
        Project accepted = project;
        boolean isFirstStar = !canvas.modelCards().isStar()
                && canvas.modelCards().in(accepted).isStar();
        List<Name> added = canvas.modelCards().in(accepted).canvasCards().stream()
                .map(CanvasCard::key)
                .filter(key -> canvas.modelCards().canvasCard(key).isEmpty())
                .toList();
        Edit edit = new Edit(title, present -> accepted, added);
        boolean mostlyNew = added.size() >= canvas.drawing().placedCards().size();
        if (!canvas.edits().add(edit, Optional.empty())) {
            return;
        }
        if (canvas.modelCards().isStar()) {
            canvas.feedersShownProperty().set(false);
            canvas.select(canvas.selected());
        }
        if (mostlyNew || isFirstStar) {
            canvas.edits().layOut(edit);
        }
    }
}
