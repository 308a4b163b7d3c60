package org.vaultwright.app.designer;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.session.BackgroundWork;
import org.vaultwright.app.designer.window.DesignerPreferences;
import org.vaultwright.app.designer.window.FilePicker;
import org.vaultwright.app.designer.window.MainWindow;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Failure;

/** Starts the desktop program. */
public final class Designer {
    /** Held, since a logger that nobody refers to forgets its level. */
    private static final Logger TOOLKIT_LOG = Logger.getLogger("javafx");

    private Designer() {}

    /**
     * Opens the window on a project's folder or one of its model files, or else on the welcome page, and returns when
     * it has been closed.
     */
    public static void open(@Nullable Path target, @Nullable Name environment) {
        // JavaFX warns whenever it is started from the class path, where it works all the same.
        TOOLKIT_LOG.setLevel(Level.SEVERE);
        DesignerPreferences memory = DesignerPreferences.in(Path.of(System.getProperty("user.home"), ".vaultwright"));
        CountDownLatch closed = new CountDownLatch(1);
        try {
            Platform.startup(() -> show(memory, target, environment, closed));
            closed.await();
        } catch (UnsupportedOperationException | UnsatisfiedLinkError e) {
            throw new Failure(
                    "The designer can't open a window: " + e.getMessage()
                            + ". It needs a display, and on Linux GTK 3. For the commands that need none, run: vaultwright --help");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Platform.exit();
    }

    private static void show(
            DesignerPreferences memory, @Nullable Path target, @Nullable Name environment, CountDownLatch closed) {
        Stage stage = new Stage();
        stage.setOnHidden(event -> closed.countDown());
        MainWindow frame = new MainWindow(stage, memory, FilePicker.over(stage));
        Thread.currentThread()
                .setUncaughtExceptionHandler((thread, failure) ->
                        frame.tell((failure instanceof RefusedEdit ? "" : "That didn't work, and your edits are safe. ")
                                + BackgroundWork.describe(failure)));
        if (target != null) {
            frame.open(target, Optional.ofNullable(environment));
        }
    }
}
