package org.vaultwright.core.imports.hop;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.model.value.Name;

/** A card of a Hop model. */
record HopTable(HopModel model, HopNode node) {

    /** What the model's other cards call it. */
    String label() {
        return node.text("name", node.text("tableName"));
    }

    /** Its name in the database, which is a table's only name here. */
    Name name() {
        return HopNode.identifier(node.text("tableName", label()));
    }

    boolean is(String... types) {
        return List.of(types).contains(type());
    }

    String type() {
        return node.text("tableType");
    }

    String unknownType() {
        return "its type " + type() + " has no counterpart";
    }

    String description() {
        return node.text("description");
    }

    void remark(String text) {
        model.remarks().add(label(), text);
    }

    static Optional<HopTable> find(List<HopTable> tables, String label) {
        return tables.stream()
                .filter(table -> table.label().equalsIgnoreCase(label))
                .findFirst()
                .or(() -> tables.stream()
                        .filter(table -> table.name().equals(Name.of(label)))
                        .findFirst());
    }

    /** The name of the table that a label means. An unknown one stays, for the check to report. */
    static Name nameOf(List<HopTable> tables, String label) {
        return find(tables, label).map(HopTable::name).orElseGet(() -> HopNode.identifier(label));
    }
}
