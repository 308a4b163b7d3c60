package org.vaultwright.app.designer.panel.data;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.Theme;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.browse.HashColumn;

/** The ways from one row to the rows of other tables that are about the same key, and to that key's Timeline. */
public record RelatedRowLinks(ProjectSession session, Timelines timelines) {
    public interface Timelines {
        void show(CardId table, String hashKey, String label);
    }

    /** The rows of a table whose column holds one hash key. The label is that key's business key. */
    record Step(CardId table, Name column, String hashKey, String label) {}

    /** With several hash keys in the row, each has a submenu. */
    List<MenuItem> from(Table table, List<String> labels, List<@Nullable String> row, Consumer<Step> go) {
        List<Name> columns = labels.stream().map(Name::of).toList();
        List<Menu> menus = HashColumn.of(session.resolved(), table).stream()
                .filter(hash -> columns.contains(hash.name()) && row.get(columns.indexOf(hash.name())) != null)
                .map(hash -> Controls.menu(
                        hash.name().text(),
                        steps(hash, Rows.text(row, columns.indexOf(hash.name())), businessKey(hash, columns, row), go)))
                .filter(menu -> !menu.getItems().isEmpty())
                .toList();
        if (menus.size() == 1) {
            List<MenuItem> items = List.copyOf(menus.get(0).getItems());
            menus.get(0).getItems().clear();
            return items;
        }
        return List.copyOf(menus);
    }

    private Stream<MenuItem> steps(HashColumn hash, String value, String label, Consumer<Step> go) {
        List<HashColumn> relatives = hash.relatives(session.resolved());
        Stream<MenuItem> rows = relatives.stream().map(other -> {
            boolean ambiguous = relatives.stream()
                            .filter(each ->
                                    each.table().id().equals(other.table().id()))
                            .count()
                    > 1;
            MenuItem item = Controls.item(
                    "Go to " + other.table().name() + (ambiguous ? " by " + other.name() : ""),
                    () -> go.accept(new Step(other.table().id(), other.name(), value, label)));
            item.setGraphic(Theme.badge(KindLook.of(other.table().card().cardKind()), 16));
            return item;
        });
        Stream<MenuItem> histories = Stream.concat(Stream.of(hash), relatives.stream())
                .map(HashColumn::table)
                .filter(Scd2Table.class::isInstance)
                .map(table ->
                        Controls.item("Timeline in " + table.name(), () -> timelines.show(table.id(), value, label)));
        return Stream.concat(rows, histories);
    }

    /** The keys that the grid shows right after the hash key, or else that key itself. */
    private static String businessKey(HashColumn hash, List<Name> columns, List<@Nullable String> row) {
        int position = columns.indexOf(hash.name());
        List<Name> keys = hash.owner() instanceof HubTable hub ? Named.names(hub.businessKeys()) : List.of();
        String shown = IntStream.range(position + 1, Math.min(columns.size(), position + 1 + keys.size()))
                .filter(i -> columns.get(i)
                        .folded()
                        .endsWith(keys.get(i - position - 1).folded()))
                .mapToObj(i -> Wording.value(row.get(i)))
                .collect(joining(", "));
        return shown.isEmpty() ? Rows.text(row, position) : shown;
    }
}
