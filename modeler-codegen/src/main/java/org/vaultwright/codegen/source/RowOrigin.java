package org.vaultwright.codegen.source;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.NestedPath;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.source.SourceExpressions;

/** Where a source's rows come from: the first steps of its query. */
interface RowOrigin {
    /**
     * A column whose value is NULL where it was unfit.
     *
     * @param asDelivered the column that keeps that value's text for a message
     * @param isPresent whether there was a value to read
     * @param complaint what the message says after it
     */
    record Vetted(Name column, String asDelivered, String isPresent, String complaint) {
        /** Where that text is NULL unless there was a value. */
        static Vetted of(Name column, String asDelivered, String complaint) {
            return new Vetted(column, asDelivered, asDelivered + " is not null", complaint);
        }
    }

    /**
     * Adds steps that end in the typed columns, and where the source has them {@link DeliveryQuery#ROW_DATA}, and
     * from a file {@link DeliveryQuery#PLACE} and a {@link DeliveryQuery#LOAD_TS}.
     */
    List<Vetted> read(ChainedQuery stages, boolean isArchived);

    /** Whether a source's archive keeps a column. A nested value that it leaves out takes those along that hold it. */
    static boolean isKeptInArchive(ResolvedSource source, Name column) {
        Source.Archive archive = source.card().archive();
        return archive != null
                && !column.equals(Name.EMPTY)
                && !archive.except().contains(column)
                && source.card().nestedColumns().stream()
                        .filter(nested -> archive.except().contains(nested.name()))
                        .map(nested -> NestedPath.steps(nested.path()))
                        .noneMatch(steps -> steps.subList(0, steps.size() - 1).contains(column));
    }

    /** The name that a column has in those steps, which is the one that the user's expressions know. */
    String column(Name name);

    /** A needed column of those steps, in exactly its type. */
    String typed(TypedColumn column);

    /** The delivered columns that the model or an expression reads. */
    static List<Name> used(ResolvedSource source, List<TypedColumn> columns) {
        return Stream.concat(
                        Named.names(source.delivered()).stream(),
                        Named.names(columns).stream().filter(column -> SourceExpressions.read(source.card(), column)))
                .distinct()
                .toList();
    }

    /** A spelling for a user's column that none of the product's own has. */
    static String apart(String spelling) {
        return spelling.toLowerCase(Locale.ROOT).startsWith("vw_") ? "source_" + spelling : spelling;
    }

    static String asDelivered(int index) {
        return "vw_text_" + (index + 1);
    }
}
