package org.vaultwright.app.designer.session;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.check.RootFindings;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.resolved.ResolvedProject;

/** The findings of the project as it stands, worked out off the UI thread, with those of the last Check model. */
final class LiveFindings {
    private record Subject(ProjectFiles files, ResolvedProject resolved) {
        List<Finding> findings() {
            return RootFindings.among(
                    Stream.concat(files.findings().stream(), ModelChecks.of(resolved).stream())
                            .toList(),
                    resolved);
        }
    }

    private final BackgroundWork background;
    private final ObjectProperty<List<Finding>> all = new SimpleObjectProperty<>(List.of());
    private List<Finding> live = List.of();
    private List<Finding> checked = List.of();
    private List<Finding> failedExamples = List.of();
    private @Nullable Subject waiting;
    private boolean busy;

    LiveFindings(BackgroundWork background) {
        this.background = background;
    }

    ObservableValue<List<Finding>> property() {
        return all;
    }

    boolean isBusy() {
        return busy;
    }

    /** While one state is being checked, only the latest of those that follow waits for its turn. */
    void refresh(ProjectFiles files, ResolvedProject resolved) {
        waiting = new Subject(files, resolved);
        if (!busy) {
            checkWaiting();
        }
    }

    void checked(List<Finding> findings, ProjectFiles files, ResolvedProject resolved) {
        Set<Finding> needNoDatabase =
                Set.copyOf(live.stream().map(each -> each.atLine(0)).toList());
        checked = findings.stream()
                .map(each -> each.atLine(0))
                .filter(not(needNoDatabase::contains))
                .toList();
        refresh(files, resolved);
    }

    void tested(List<Finding> failures, ProjectFiles files) {
        failedExamples = failures;
        publish(live, files);
    }

    /** What Check model said of a card no longer holds once the card has been edited. */
    void forgetEdited(Project before, Project after) {
        checked = checked.stream()
                .filter(finding -> subject(finding.place(), before).equals(subject(finding.place(), after)))
                .toList();
    }

    private static Optional<Object> subject(Place place, Project project) {
        if (place.file().equals(Project.SETTINGS_FILE)) {
            return Optional.of(project.settings());
        }
        return project.model(place.file())
                .map(model -> place.card()
                        .flatMap(model::card)
                        .map(Object.class::cast)
                        .orElseGet(() -> model.drawnAs(Diagram.BLANK)));
    }

    private void checkWaiting() {
        Subject subject = waiting;
        waiting = null;
        busy = subject != null;
        if (subject != null) {
            background.run(
                    subject::findings,
                    found -> {
                        checkWaiting();
                        publish(found, subject.files());
                    },
                    failure -> {
                        checkWaiting();
                        throw new IllegalStateException("The model could not be checked: " + failure, failure);
                    });
        }
    }

    private void publish(List<Finding> found, ProjectFiles files) {
        live = found;
        // An example that names something unknown has a finding for that.
        Stream<Finding> failures = failedExamples.stream()
                .filter(failure -> live.stream()
                        .noneMatch(fault ->
                                fault.place().file().equals(failure.place().file())
                                        && Collections.indexOfSubList(
                                                        fault.place().keys(),
                                                        failure.place().keys())
                                                == 0));
        all.set(Stream.concat(Stream.concat(live.stream(), checked.stream()), failures)
                .map(each -> each.line() > 0 ? each : each.atLine(files.lineOf(each.place())))
                .distinct()
                .sorted(comparing(Finding::severity))
                .toList());
    }
}
