package org.vaultwright.app.designer.inspector.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.app.designer.inspector.live.SampleView;
import org.vaultwright.app.designer.inspector.live.SourcePicker;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The fields of a source. */
record SourcePages(ReferableNames choices, SettingAccess<Source> source) {
    List<InspectorTab> pages(Supplier<List<Path>> fileChooser) {
        return List.of(
                general(fileChooser), columns(), loading(), new SourceRuleFields(choices, source).rules(), format());
    }

    private InspectorTab general(Supplier<List<Path>> fileChooser) {
        BooleanSupplier nowhere = () -> !source.get().namesItsRows();
        BooleanSupplier inFiles = () -> !source.get().file().isEmpty();
        return InspectorTab.of(
                "General",
                FormFields.text("File", source.at("file", Source::file, Source::withFile))
                        .prompting("data/customers*.csv")
                        .when(nowhere),
                FormFields.text("Table", source.at("table", Source::table, Source::withTable))
                        .prompting("or schema.table")
                        .when(nowhere),
                SqlEditor.query("Query", source.at("query", Source::query, Source::withQuery), List::of)
                        .when(nowhere),
                FormFields.optionalName(
                                "Connection", source.optional("connection", Source::connection, Source::withConnection))
                        .offering(choices::connections)
                        .prompting("the model's")
                        .when(() -> !inFiles.getAsBoolean()),
                FormFields.display(
                                "Choose",
                                source,
                                () -> new SourcePicker(choices.session(), choices.file(), source, fileChooser))
                        .withRelevant(() -> source.get().query().isEmpty()),
                FormFields.flag(
                                "A missing file means no delivery today",
                                source.at("optional", Source::optional, Source::withOptional))
                        .when(inFiles),
                FormFields.display("Sample", source, () -> new SampleView(choices.session(), choices.file(), source)),
                CommonFields.description(source));
    }

    private InspectorTab columns() {
        return InspectorTab.of(
                "Columns",
                new SourceRuleFields(choices, source).columns(this::followed),
                CommonFields.calculations(
                        "Derived columns",
                        source.at("derived", Source::derived, Source::withDerived),
                        this::columnNames,
                        this::followed));
    }

    private InspectorTab loading() {
        SettingAccess<Source.LoadDate> date = source.at("loadDate", Source::loadDate, Source::withLoadDate);
        SettingAccess<Source.RecordSource> origin =
                source.at("recordSource", Source::recordSource, Source::withRecordSource);
        SettingAccess<Source.Dedupe> dedupe = source.at("dedupe", Source::dedupe, Source::withDedupe);
        BooleanSupplier full = () -> source.get().delivery() == Source.Delivery.FULL;
        return InspectorTab.of(
                "Loading",
                FormFields.choice("Delivery", source.at("delivery", Source::delivery, Source::withDelivery)),
                FormFields.flag(
                                "A delivery may be empty",
                                source.at("allowEmpty", Source::allowEmpty, Source::withAllowEmpty))
                        .when(full),
                FormFields.typed(
                                "Most deletes",
                                source.at("maxDeletes", Source::maxDeletes, Source::withMaxDeletes),
                                ValueSyntax.SHARE,
                                Source.BLANK.maxDeletes())
                        .withRelevant(
                                () -> full.getAsBoolean() || source.get().maxDeletes() != Source.BLANK.maxDeletes()),
                FormFields.choice("Bad rows", source.at("badRows", Source::badRows, Source::withBadRows)),
                archive(),
                setting(source, "history", "Earlier deliveries in")
                        .offering(() -> choices.names(Source.class).stream()
                                .filter(not(source.get().name()::equals))
                                .toList())
                        .prompting("no other source"),
                column("Order by", source.optional("orderBy", Source::orderBy, Source::withOrderBy)),
                FormFields.group(
                        "Load date",
                        date,
                        column(
                                        "Column",
                                        date.optional(
                                                "column",
                                                Source.LoadDate::column,
                                                (old, name) -> new Source.LoadDate(name, "")))
                                .withPrompt(() -> date.get().fileName().isEmpty() ? "the run time" : ""),
                        FormFields.text(
                                        "Or in file name",
                                        date.at(
                                                "fileName",
                                                Source.LoadDate::fileName,
                                                (old, pattern) -> new Source.LoadDate(null, pattern)))
                                .offering(() -> List.of("yyyyMMdd", "yyyy-MM-dd"))),
                FormFields.group(
                        "Record source",
                        origin,
                        FormFields.text(
                                        "Text",
                                        origin.at(
                                                "value",
                                                Source.RecordSource::value,
                                                (old, text) -> new Source.RecordSource(text, null)))
                                .withPrompt(() -> origin.get().column() == null
                                        ? source.get().name().text()
                                        : ""),
                        column(
                                "Or column",
                                origin.optional(
                                        "column",
                                        Source.RecordSource::column,
                                        (old, name) -> new Source.RecordSource("", name)))),
                SqlEditor.expression(
                        "Keep rows where", source.at("where", Source::where, Source::withWhere), this::columnNames),
                SqlEditor.expression(
                        "A row is a deletion where",
                        source.at("deleted", Source::deleted, Source::withDeleted),
                        this::columnNames),
                FormFields.group(
                        "Keep one row for each",
                        dedupe,
                        ListField.names(
                                        dedupe.at(
                                                "by",
                                                Source.Dedupe::by,
                                                (old, by) -> new Source.Dedupe(by, old.keepHighest())),
                                        "column",
                                        this::columnNames)
                                .field(""),
                        column(
                                        "With the highest",
                                        dedupe.optional(
                                                "keepHighest",
                                                Source.Dedupe::keepHighest,
                                                (old, name) -> new Source.Dedupe(old.by(), name)))
                                .when(() -> !dedupe.get().by().isEmpty())));
    }

    private FormField archive() {
        Source.Archive off = new Source.Archive(false, List.of());
        SettingAccess<Source.Archive> archive = source.at(
                "archive",
                card -> requireNonNullElse(card.archive(), off),
                (card, value) -> card.withArchive(value.keep() ? value : null));
        return FormFields.column(List.of(
                FormFields.flag(
                        "Keep every delivery in an archive",
                        archive.at(
                                "keep", Source.Archive::keep, (old, keep) -> new Source.Archive(keep, old.except()))),
                ListField.names(
                                archive.at(
                                        "except",
                                        Source.Archive::except,
                                        (old, all) -> new Source.Archive(old.keep(), all)),
                                "column",
                                this::columnNames)
                        .field("Left out of the archive")
                        .when(() -> archive.get().keep())));
    }

    private InspectorTab format() {
        SettingAccess<CsvOptions> csv = source.at("csv", Source::csv, Source::withCsv);
        ValueSyntax<String> delimiter =
                new ValueSyntax<>(text -> text.equals("\t") ? "tab" : text, text -> text.equals("tab") ? "\t" : text);
        return InspectorTab.of(
                "Format",
                FormFields.text("A row for each", source.at("each", Source::each, Source::withEach))
                        .prompting("element of an array: lines"),
                FormFields.choice(
                        "Change feed",
                        source.optional("cdc", Source::cdc, Source::withCdc),
                        List.of(Optional.empty(), Optional.of(Source.ChangeFeed.DEBEZIUM)),
                        feed -> feed.isEmpty() ? "None" : "Debezium"),
                FormFields.typed(
                                "Delimiter",
                                csv.at("delimiter", CsvOptions::delimiter, CsvOptions::withDelimiter),
                                delimiter)
                        .offering(() -> List.of(",", ";", "|", "tab"))
                        .prompting("read off the file"),
                FormFields.typed(
                                "Encoding",
                                csv.at("encoding", CsvOptions::encoding, CsvOptions::withEncoding),
                                ValueSyntax.TEXT,
                                CsvOptions.BLANK.encoding())
                        .offering(() -> List.of("UTF-8", "UTF-16", "ISO-8859-1", "windows-1252")),
                FormFields.text("Date format", csv.at("dateFormat", CsvOptions::dateFormat, CsvOptions::withDateFormat))
                        .offering(() -> List.of("dd/MM/yyyy", "MM/dd/yyyy", "dd.MM.yyyy"))
                        .prompting("read off the file"),
                FormFields.text("Quote", csv.at("quote", CsvOptions::quote, CsvOptions::withQuote))
                        .offering(() -> List.of("\"", "'", "none"))
                        .prompting("\""),
                FormFields.text("Escape", csv.at("escape", CsvOptions::escape, CsvOptions::withEscape))
                        .offering(() -> List.of("\\"))
                        .prompting("a quote is doubled"),
                FormFields.text(
                                "Decimal mark",
                                csv.at("decimalMark", CsvOptions::decimalMark, CsvOptions::withDecimalMark))
                        .offering(() -> List.of(".", ","))
                        .prompting("read off the file"),
                FormFields.text("Sheet", source.at("sheet", Source::sheet, Source::withSheet))
                        .prompting("the first of an xlsx file"),
                ListField.of(
                                csv.at("nullValues", CsvOptions::nullValues, CsvOptions::withNullValues),
                                "spelling",
                                text -> text)
                        .line(text -> List.of(FormFields.text("Spelling", text)))
                        .field("Spellings of NULL"));
    }

    private SettingAccess<Name> followed(SettingAccess<Name> name) {
        return name.writtenBy(to -> {
            Name from = name.get();
            List<Name> delivered = Named.names(choices.discoveredColumns(source.get()));
            if (to.equals(from) || !delivered.contains(to)) {
                rename(from, to);
            } else if (Named.find(source.get().derived(), from).isPresent()) {
                throw new RefusedEdit("The source has a column '" + to + "' of its own. Choose another name.");
            } else if (delivered.contains(from)) {
                // Both exist, so the type was meant for the other. Its readers would get other values if they followed.
                name.set(to);
            } else {
                rename(from, to);
            }
        });
    }

    private void rename(Name from, Name to) {
        choices.session()
                .edit(
                        "Rename " + from,
                        project -> Renames.sourceColumn(
                                project, choices.file(), source.get().name(), from, to));
    }

    private FormField column(String label, SettingAccess<Optional<Name>> name) {
        return FormFields.optionalName(label, name).offering(this::columnNames);
    }

    private List<Name> columnNames() {
        return choices.sourceColumnNames(source.get().name());
    }
}
