package org.vaultwright.core.resolved;

import java.util.List;
import java.util.function.Function;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.RefMarks;

/** A query that a user wrote. {@code refs} are what its different {@code ref()} marks name, in their order. */
public record UserSql(String text, List<RefTarget> refs) {
    /** The query with each mark replaced by the name under which the engine finds that relation. */
    public String render(Function<RefTarget, String> naming) {
        List<Name> marks = RefMarks.in(text);
        return RefMarks.replace(text, name -> naming.apply(refs.get(marks.indexOf(name))));
    }

    public List<Table> tables() {
        return TableLists.distinct(refs.stream().map(RefTarget::table));
    }
}
