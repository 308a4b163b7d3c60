package org.vaultwright.core.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Extraction;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowSink;

/** Reads the JSON columns of a table's rows, and hands on the rows that the source's paths make of them. */
final class UnnestingSink implements RowSink {
    private final Extraction extraction;
    private final RowSink target;
    private final NestedRows nested;
    private final Set<Name> roots;
    private long number;

    UnnestingSink(Extraction extraction, RowSink target) {
        this.extraction = extraction;
        this.target = target;
        this.nested = new NestedRows(extraction.rules());
        this.roots = nested.roots();
    }

    @Override
    public void columns(List<String> labels) {
        target.columns(extraction.columns().stream()
                .map(column -> column.name().text())
                .toList());
    }

    @Override
    public void row(List<@Nullable String> values) {
        number++;
        try {
            for (Map<Name, JsonValue> row : nested.of(document(values))) {
                List<@Nullable String> cells = new ArrayList<>();
                extraction
                        .columns()
                        .forEach(column ->
                                cells.add(cell(column.name(), row.getOrDefault(column.name(), JsonValue.Word.NULL))));
                target.row(cells);
            }
        } catch (UnfitJson e) {
            String first = roots.contains(extraction.fetched().get(0))
                    ? ""
                    : ", whose %s is %s,"
                            .formatted(extraction.fetched().get(0), StringUtils.abbreviate(values.get(0), 80));
            throw new Failure("Row %d of the source %s%s %s. %s"
                    .formatted(number, extraction.rules().source().name(), first, e.fault(), e.advice()));
        }
    }

    private JsonValue.Members document(List<@Nullable String> values) {
        List<JsonValue.Member> members = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            Name column = extraction.fetched().get(index);
            String value = values.get(index);
            members.add(new JsonValue.Member(
                    column.text(),
                    column,
                    value == null
                            ? JsonValue.Word.NULL
                            : roots.contains(column) ? JsonReader.parse(value, column) : new JsonValue.Text(value)));
        }
        return new JsonValue.Members(members);
    }

    private @Nullable String cell(Name column, JsonValue value) {
        return value.isNull() ? null : nested.text(column, value);
    }
}
