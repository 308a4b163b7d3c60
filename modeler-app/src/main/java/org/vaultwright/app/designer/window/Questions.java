package org.vaultwright.app.designer.window;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import org.vaultwright.app.designer.session.Recovery;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Sheet;

/** What the designer asks so that no work is lost. */
record Questions(Session session, Node near) {
    void beforeClosing(Runnable close) {
        if (!session.dirtyProperty().get()) {
            close.run();
            return;
        }
        new Sheet("Save your changes?")
                .text("You have unsaved changes in " + listed(session.files().changedSince(session.saved())) + ".")
                .answer("Don't save", close, "danger")
                .cancellable()
                .mainAnswer("Save", () -> session.save(close))
                .show(near);
    }

    void recover(Recovery.Draft draft, Runnable answered) {
        Runnable restore = () -> {
            session.editFiles("Restore", null, draft::appliedTo);
            answered.run();
        };
        List<Path> overtaken = draft.overtakenIn(session.saved());
        new Sheet("Restore unsaved changes?")
                .text("The designer ended with unsaved changes in "
                        + listed(draft.appliedTo(session.saved()).changedSince(session.saved())) + "."
                        + (overtaken.isEmpty()
                                ? ""
                                : " Since then " + listed(overtaken)
                                        + " changed on disk, and saving the restored version would replace that."))
                .answer("Discard", answered, "danger")
                .onEscape(restore)
                .mainAnswer("Restore", restore)
                .show(near);
    }

    void conflict(List<Path> files, Runnable keepMine, Runnable takeTheirs) {
        new Sheet(listed(files) + " changed on disk")
                .text(
                        "You have unsaved changes there too. If you keep yours, the next save replaces what is on disk. If you load the disk's, Undo brings yours back.")
                .answer("Load from disk", takeTheirs)
                .onEscape(keepMine)
                .answer("Keep mine", keepMine)
                .show(near);
    }

    private static String listed(List<Path> files) {
        return files.stream().map(Path::toString).collect(joining(", "));
    }
}
