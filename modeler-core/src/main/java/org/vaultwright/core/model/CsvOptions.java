package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/** How a file is spelled. What is left empty is read off the file, where it allows one reading only. */
@RecordBuilder
public record CsvOptions(
        String delimiter,
        String quote,
        String escape,
        String encoding,
        String dateFormat,
        String decimalMark,
        List<String> nullValues)
        implements CsvOptionsBuilder.With {
    public static final CsvOptions BLANK = new CsvOptions("", "", "", "UTF-8", "", "", List.of());

    /** The character that quotes a value; empty where none does. */
    public String quoteInUse() {
        return quote.isEmpty() ? "\"" : quote.equalsIgnoreCase("none") ? "" : quote;
    }
}
