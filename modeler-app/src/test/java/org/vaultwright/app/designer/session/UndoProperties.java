package org.vaultwright.app.designer.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.Size;
import org.apache.commons.io.file.PathUtils;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.designer.gesture.ColumnDrop;
import org.vaultwright.app.designer.gesture.DiagramEdits;
import org.vaultwright.app.designer.gesture.DropOutcome;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.designer.gesture.NewCards;
import org.vaultwright.app.designer.gesture.NewModels;
import org.vaultwright.app.designer.gesture.Wiring;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.edit.CardsAsText;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.value.Name;

class UndoProperties {
    private static final long PATIENCE_MILLIS = 120_000;

    @Property(tries = 20, seed = "1042", shrinking = ShrinkingMode.OFF)
    void anyRunOfEditsUndoneRestoresTheFilesByteForByte(@ForAll @Size(min = 5, max = 25) List<Long> gestures)
            throws Exception {
        FxToolkit.registerPrimaryStage();
        Path root = Files.createTempDirectory("undo");
        ProjectFiles shop = Shop.project();
        for (Path path : shop.paths()) {
            String text = shop.text(path);
            Files.writeString(
                    root.resolve(path),
                    path.endsWith("vault.hdv") ? "\uFEFF" + text.replace("\n", "\r\n") : text.stripTrailing());
        }
        Map<Path, String> original = bytesIn(root);
        try (ProjectSession session = WaitForAsyncUtils.waitForAsyncFx(
                PATIENCE_MILLIS, () -> new ProjectSession(ProjectFiles.read(root), refusal -> {}))) {
            for (int i = 0; i < gestures.size(); i++) {
                Random dice = new Random(gestures.get(i) * 31 + i);
                onUiThread(() -> session.attempt(() -> makeGesture(session, dice)));
                if (dice.nextInt(5) == 0) {
                    save(session);
                }
            }
            Map<Path, String> edited = save(session);
            assertThat(ProjectFiles.read(root).project()).isEqualTo(session.project());

            onUiThread(() -> gestures.forEach(each -> session.undo()));
            assertThat(save(session)).isEqualTo(original);
            onUiThread(() -> gestures.forEach(each -> session.redo()));
            assertThat(save(session)).isEqualTo(edited);
        } finally {
            PathUtils.deleteDirectory(root);
        }
    }

    private static void makeGesture(ProjectSession session, Random dice) {
        Path file = any(session.project().files(), dice).path();
        ModelCards modelCards = ModelCards.of(session.resolved(), file).orElseThrow();
        Model model = modelCards.model();
        if (modelCards.canvasCards().isEmpty()) {
            apply(
                    session,
                    modelCards.linkable().isEmpty()
                            ? NewCards.card(modelCards, CardKind.NOTE, List.of())
                            : NewCards.linked(modelCards, List.of(any(modelCards.linkable(), dice))));
            return;
        }
        CanvasCard one = any(modelCards.canvasCards(), dice);
        CanvasCard other = any(modelCards.canvasCards(), dice);
        List<Name> keys = List.of(one.key());
        Name name = Name.of("n" + dice.nextInt(1000));
        switch (dice.nextInt(10)) {
            case 0 ->
                apply(session, NewCards.card(modelCards, any(NewCards.palette(model.layer()), dice), List.of(one)));
            case 1 -> apply(session, Wiring.between(modelCards, one, other));
            case 2 -> apply(session, new ColumnDrop(modelCards, one, List.of(name)).on(other, Optional.empty()));
            case 3 ->
                session.edit(
                        "Rename",
                        project -> Renames.card(project, session.saved().project(), file, one.key(), name));
            case 4 -> session.edit("Delete", project -> CardRemoval.cards(project, file, keys));
            case 5 ->
                session.edit(
                        "Move",
                        project -> project.withModel(
                                file,
                                DiagramEdits.placed(
                                        model, Map.of(one.key(), new CanvasPoint(dice.nextInt(900), -40)))));
            case 6 ->
                session.edit(
                        "Fold",
                        project -> project.withModel(
                                file,
                                DiagramEdits.withArea(DiagramEdits.folded(model, keys), name, cards -> keys.stream())));
            case 7 ->
                session.edit(
                        "Paste",
                        project -> CardsAsText.paste(project, file, CardsAsText.copy(model, keys))
                                .project());
            case 8 ->
                session.edit(
                        "Rename file",
                        project -> Renames.file(project, file, NewModels.pathOf(name.text(), model.layer())));
            default ->
                session.edit(
                        "Replace file",
                        project -> NewModels.add(
                                CardRemoval.file(project, file),
                                Path.of(name + ".hdv"),
                                Layer.VAULT,
                                Optional.empty()));
        }
    }

    private static void apply(ProjectSession session, DropOutcome outcome) {
        if (outcome instanceof Edit edit) {
            session.edit(edit.text(), edit.change());
        }
    }

    private static Map<Path, String> save(ProjectSession session) throws Exception {
        assertThat(WaitForAsyncUtils.waitForAsyncFx(PATIENCE_MILLIS, () -> session.save())
                        .get())
                .isTrue();
        return bytesIn(session.files().root());
    }

    /** One character for each byte. */
    private static Map<Path, String> bytesIn(Path root) throws IOException {
        Map<Path, String> bytes = new TreeMap<>();
        try (Stream<Path> files = Files.list(root)) {
            for (Path file : files.toList()) {
                bytes.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return bytes;
    }

    private static void onUiThread(Runnable work) {
        WaitForAsyncUtils.waitForAsyncFx(PATIENCE_MILLIS, work);
    }

    private static <T> T any(List<T> among, Random dice) {
        return among.get(dice.nextInt(among.size()));
    }
}
