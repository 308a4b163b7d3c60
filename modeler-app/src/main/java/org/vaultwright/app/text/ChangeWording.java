package org.vaultwright.app.text;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.vaultwright.core.explain.BusinessKey;
import org.vaultwright.core.explain.HistoryChange;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.ModelChange;

/** The lines of a diff, as the window and the command write them. */
public final class ChangeWording {
    private ChangeWording() {}

    public static String of(ModelChange change) {
        // An error's message is a whole sentence, which mostly names its card.
        if (change.kind() == ModelChange.Kind.ERROR) {
            return change.what().contains(change.object()) ? change.what() : change.object() + ": " + change.what();
        }
        return (change.object().isEmpty() ? "The file" : change.object()) + " " + change.what();
    }

    public static String withDownstream(ModelChange change) {
        return of(change)
                + (change.downstream().isEmpty() ? "." : ". Downstream: " + Wording.listed(change.downstream()) + ".");
    }

    public static String of(HistoryChange history) {
        if (!history.obstacle().isEmpty()) {
            return "%s: its keys can't be compared. %s"
                    .formatted(history.table().key(), history.obstacle());
        }
        return "%s: the history of %s of %s would differ%s."
                .formatted(
                        history.table().key(),
                        history.changedKeys() == 0 ? "none" : Wording.number(history.changedKeys()),
                        Wording.count(history.keys(), "key"),
                        history.examples().isEmpty()
                                ? ""
                                : ", such as "
                                        + history.examples().stream()
                                                .map(BusinessKey::label)
                                                .collect(joining("; ")));
    }

    /** As in {@code 3 changes: 2 safe, 1 rebuild.} */
    public static String summary(List<ModelChange> changes) {
        return changes.stream()
                .collect(groupingBy(ModelChange::effect, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> Wording.number(count.getValue()) + " " + EnumSpelling.of(count.getKey()))
                .collect(joining(", ", Wording.count(changes.size(), "change") + ": ", "."));
    }
}
