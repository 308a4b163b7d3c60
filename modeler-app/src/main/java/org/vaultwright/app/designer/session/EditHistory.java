package org.vaultwright.app.designer.session;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.ProjectFiles;

/** The states before and after the present one. */
final class EditHistory {
    /** A state, and the edit that leads from it towards the present. */
    record Step(String label, ProjectFiles files, Selection selection) {}

    private final Deque<Step> past = new ArrayDeque<>();
    private final Deque<Step> future = new ArrayDeque<>();
    private @Nullable Object openRun;

    /** Edits that follow each other in the same run are undone as one. */
    void record(Step before, @Nullable Object run) {
        if (run == null || !run.equals(openRun)) {
            past.push(before);
        }
        openRun = run;
        future.clear();
    }

    void endRun() {
        openRun = null;
    }

    Optional<Step> undo(ProjectFiles files, Selection selection) {
        return move(past, future, files, selection);
    }

    Optional<Step> redo(ProjectFiles files, Selection selection) {
        return move(future, past, files, selection);
    }

    Optional<String> undoLabel() {
        return Optional.ofNullable(past.peek()).map(Step::label);
    }

    Optional<String> redoLabel() {
        return Optional.ofNullable(future.peek()).map(Step::label);
    }

    private Optional<Step> move(Deque<Step> from, Deque<Step> to, ProjectFiles files, Selection selection) {
        endRun();
        Optional<Step> step = Optional.ofNullable(from.poll());
        step.ifPresent(taken -> to.push(new Step(taken.label(), files, selection)));
        return step;
    }
}
