package org.vaultwright.app.designer.inspector.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.vaultwright.app.designer.inspector.editor.InputColours;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;

/** A row for each target and a column for each input. A cell chooses the input's column that feeds the target. */
final class MappingGrid implements FieldEditor {
    private final GridPane grid = Controls.styled(new GridPane(), "mapping-grid");
    private final MappingFields fields;
    private final List<Runnable> cells = new ArrayList<>();
    private List<List<Name>> shape = List.of();

    MappingGrid(MappingFields fields) {
        this.fields = fields;
    }

    @Override
    public Node node() {
        return grid;
    }

    @Override
    public void refresh() {
        List<Name> inputs = fields.inputs();
        List<Name> targets = fields.targets();
        if (!shape.equals(List.of(inputs, targets))) {
            shape = List.of(inputs, targets);
            grid.getChildren().clear();
            cells.clear();
            for (int row = 0; row < targets.size(); row++) {
                grid.add(Controls.label(targets.get(row).text(), "strong"), 0, row + 1);
            }
            for (int column = 0; column < inputs.size(); column++) {
                Label head = Controls.label(fields.shortName(inputs.get(column)), "rank-chip");
                InputColours.tint(head, column);
                grid.add(head, column + 1, 0);
                for (int row = 0; row < targets.size(); row++) {
                    grid.add(cell(targets.get(row), inputs.get(column)), column + 1, row + 1);
                }
            }
        }
        cells.forEach(Runnable::run);
    }

    private Node cell(Name target, Name input) {
        SettingAccess<List<Mapping>> candidates = fields.candidates(() -> target);
        Supplier<Optional<Mapping>> mapped = () -> candidates.get().stream()
                .filter(mapping -> TargetMappings.inputOf(mapping).equals(Optional.of(input)))
                .findFirst();
        Button button = new Button();
        button.setId("grid-" + target + "-" + input);
        button.setAccessibleText(target + " from " + input);
        button.setMnemonicParsing(false);
        button.setMaxWidth(Double.MAX_VALUE);
        GridPane.setHgrow(button, Priority.ALWAYS);
        button.setOnAction(event -> {
            ContextMenu menu = new ContextMenu();
            for (Name column : fields.attributesOf(input)) {
                Name from = input.plus("." + column);
                menu.getItems()
                        .add(Controls.item(
                                column.text(),
                                () -> candidates.change(present -> mapped.get()
                                        .map(old -> present.stream()
                                                .map(each -> each.equals(old) ? old.withFrom(from) : each)
                                                .toList())
                                        .orElseGet(() -> MappingFields.added(
                                                present,
                                                Mapping.BLANK.withTarget(target).withFrom(from))))));
            }
            menu.getItems()
                    .add(Controls.item(
                            "Not mapped",
                            () -> candidates.change(present ->
                                    TargetMappings.tidied(TargetMappings.withoutInputs(present, List.of(input))))));
            menu.show(button, Side.BOTTOM, 0, 0);
        });
        cells.add(() -> button.setText(mapped.get()
                .flatMap(mapping -> ColumnRef.parse(mapping.from().text()))
                .map(ref -> ref.column().text())
                .orElse("–")));
        return button;
    }
}
