package org.vaultwright.app.designer.session;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.apache.commons.codec.digest.DigestUtils;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;

/** Keeps a copy of unsaved edits outside the project, from which they come back after a crash. */
public final class UnsavedEditsBackup {
    /**
     * The files that differed from the disk's.
     *
     * @param basis a digest of the text on disk that the edit started from
     */
    record Change(String path, String basis, boolean removed, String text) {
        boolean startedFrom(ProjectFiles onDisk) {
            return basis.equals(DigestUtils.sha256Hex(onDisk.text(Path.of(path))));
        }
    }

    /** Unsaved edits. */
    public record Draft(List<Change> changes) {
        static Draft between(ProjectFiles saved, ProjectFiles edited) {
            return new Draft(edited.changedSince(saved).stream()
                    .map(path -> new Change(
                            path.toString(),
                            DigestUtils.sha256Hex(saved.text(path)),
                            !edited.paths().contains(path),
                            edited.text(path)))
                    .toList());
        }

        public ProjectFiles appliedTo(ProjectFiles files) {
            ProjectFiles changed = files;
            for (Change change : changes) {
                Path path = Path.of(change.path());
                changed = change.removed()
                        ? changed.with(CardRemoval.file(changed.project(), path))
                        : changed.withText(path, change.text());
            }
            return changed;
        }

        /** The files that have been changed on disk since it was made. */
        public List<Path> overtakenIn(ProjectFiles onDisk) {
            return changes.stream()
                    .filter(change -> !change.startedFrom(onDisk))
                    .map(change -> Path.of(change.path()))
                    .toList();
        }

        Draft withoutSecretsOf(ProjectFiles onDisk) {
            return withSettings(onDisk, WrittenSecrets::withheldFrom);
        }

        Draft withSecretsOf(ProjectFiles onDisk) {
            return withSettings(onDisk, WrittenSecrets::restoredTo);
        }

        /** In a file that has changed since, a secret's position may be that of another connection's. */
        private Draft withSettings(ProjectFiles onDisk, BiFunction<WrittenSecrets, String, String> rewrite) {
            WrittenSecrets secrets = WrittenSecrets.in(onDisk.text(Project.SETTINGS_FILE));
            return new Draft(changes.stream()
                    .map(change -> Path.of(change.path()).equals(Project.SETTINGS_FILE)
                            ? new Change(
                                    change.path(),
                                    change.basis(),
                                    change.removed(),
                                    rewrite.apply(
                                            change.startedFrom(onDisk) ? secrets : WrittenSecrets.NONE, change.text()))
                            : change)
                    .toList());
        }

        Draft without(List<Path> paths) {
            return new Draft(changes.stream()
                    .filter(change -> !paths.contains(Path.of(change.path())))
                    .toList());
        }
    }

    private final ProjectSession session;
    private final PrivateJsonFile<Draft> file;
    private boolean writing;
    private boolean outdated;
    private boolean failing;
    private boolean ended;

    public UnsavedEditsBackup(ProjectSession session, Path home) {
        this.session = session;
        file = new PrivateJsonFile<>(
                home.resolve("recovery")
                        .resolve(DigestUtils.sha256Hex(session.files().root().toString()) + ".json"),
                Draft.class);
    }

    /** Offers what an earlier run left behind, if anything. The offer says when the copy may be replaced. */
    public void start(BiConsumer<Draft, Runnable> offer) {
        ProjectFiles onDisk = session.saved();
        session.disk()
                .run(
                        () -> file.read()
                                .map(draft -> draft.withSecretsOf(onDisk))
                                .filter(draft -> !draft.appliedTo(onDisk)
                                        .changedSince(onDisk)
                                        .isEmpty()),
                        left -> left.ifPresentOrElse(draft -> offer.accept(draft, this::follow), this::follow));
    }

    /** Deletes the copy, for the user has saved the edits or given them up. */
    public void end(Runnable then) {
        ended = true;
        session.disk().run(() -> Files.deleteIfExists(file.path()), deleted -> then.run(), failure -> then.run());
    }

    private void follow() {
        session.revisionProperty().addListener((property, before, now) -> keep());
        session.savedProperty().addListener((property, before, now) -> keep());
        keep();
    }

    /** Edits that come while a copy is being written wait for the next. */
    private void keep() {
        outdated = writing;
        if (writing || ended) {
            return;
        }
        writing = true;
        ProjectFiles saved = session.saved();
        ProjectFiles edited = session.files();
        session.disk()
                .run(
                        () -> {
                            Draft draft = Draft.between(saved, edited).withoutSecretsOf(saved);
                            return draft.changes().isEmpty() ? Files.deleteIfExists(file.path()) : file.write(draft);
                        },
                        written -> {
                            writing = false;
                            failing = false;
                            if (outdated) {
                                keep();
                            }
                        },
                        this::failed);
    }

    /** The next edit tries again, without telling the user twice. */
    private void failed(Exception failure) {
        if (!failing) {
            session.tell("No recovery copy can be kept in " + file.path().getParent() + ", so save often. "
                    + BackgroundWork.describe(failure));
        }
        failing = true;
        writing = false;
    }
}
