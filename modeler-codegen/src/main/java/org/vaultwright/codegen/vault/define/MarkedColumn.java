package org.vaultwright.codegen.vault.define;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.VaultTable;

/**
 * What a table notes of a column that is personal, so that an erasure still reaches it once it has left the model. Hubs
 * and links go by the names under which they were first loaded.
 *
 * @param link the one that leads to the person; empty if the table's own key does
 * @param end that link's end at the person
 */
public record MarkedColumn(Name column, String hub, String link, String end) {
    static final Name FACT = Name.of("personal");

    /** What is noted of a table, whether or not the model still has it. */
    public static List<MarkedColumn> notedOf(SchemaState state, Name table) {
        return state.fact(table, FACT).stream()
                .flatMap(noted -> Stream.of(StringUtils.split(noted, ' ')))
                .map(entry -> entry.split(":", -1))
                .map(parts -> new MarkedColumn(Name.of(parts[0]), parts[1], parts[2], parts[3]))
                .toList();
    }

    /** The statement that notes a table's marks, and keeps those of its former columns. Empty if they are noted already. */
    public static Optional<Statement> note(VaultTableDefinition definition, List<PersonalColumns> marks) {
        ModelPlanning planning = definition.sql().planning();
        VaultTable table = definition.table();
        Name storedAs = definition.present().oldName().orElse(table.name());
        List<MarkedColumn> before = notedOf(planning.state(), storedAs);
        List<MarkedColumn> now = Stream.concat(
                        marks.stream()
                                .filter(mark -> mark.table().id().equals(table.id()))
                                .flatMap(mark -> of(planning.state(), mark)),
                        before.stream()
                                .filter(marked -> Named.find(definition.formerColumns(), marked.column())
                                        .isPresent()))
                .toList();
        String value = now.stream()
                .map(each -> String.join(":", each.column().folded(), each.hub(), each.link(), each.end()))
                .collect(joining(" "));
        return now.equals(before)
                ? Optional.empty()
                : Optional.of(new LoadMetadata(planning)
                        .note(table.name(), FACT, planning.dialect().text(value)));
    }

    public static String firstName(SchemaState state, VaultTable table) {
        return FrozenSetting.firstName(state, table);
    }

    private static Stream<MarkedColumn> of(SchemaState state, PersonalColumns mark) {
        Optional<PersonalColumns.LinkEnd> way =
                mark.route() instanceof PersonalColumns.LinkEnd end ? Optional.of(end) : Optional.empty();
        return mark.columns().stream()
                .map(column -> new MarkedColumn(
                        column.name(),
                        firstName(state, mark.hub()),
                        way.map(found -> firstName(state, found.link())).orElse(""),
                        way.map(found -> found.end().name().folded()).orElse("")));
    }
}
