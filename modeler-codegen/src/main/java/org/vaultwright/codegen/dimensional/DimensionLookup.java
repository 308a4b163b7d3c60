package org.vaultwright.codegen.dimensional;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DateDimension;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.HubDimension;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ResolvedPick;

/** Finds one dimension's key for each row of a fact. Its steps and aliases end in its number. */
record DimensionLookup(
        ModelPlanning planning,
        TableLocator locator,
        With with,
        RowJoins joins,
        FactTable.Pointer pointer,
        int number) {
    /** Adds its steps and joins, and gives the fact's column. */
    String select() {
        DimensionTable dimension = pointer.dimension();
        String found = dimension instanceof HubDimension ofHub
                ? member(ofHub)
                : dimension instanceof DateDimension dates ? day(dates) : referenceRow();
        return "coalesce(%s, %s) as %s"
                .formatted(found, new DimensionKeys(planning, dimension).unknown(), name(pointer.column()));
    }

    private String member(HubDimension dimension) {
        Dialect dialect = planning.dialect();
        String members =
                with.step("members_" + number, "the rows of " + dimension.name() + " by hub key", members(dimension));
        ResolvedPick measure = dimension.keepsHistory() ? pointer.at() : null;
        String at = measure == null ? null : dialect.cast(joins.value(measure), DataType.TIMESTAMP);
        String raw = joins.key(pointer.route());
        String key = dimension.identityMap().map(map -> durable(map, raw, at)).orElse(raw);
        if (at != null) {
            return new VersionLookup(dialect, with, dimension, number).join(joins, members, key, at);
        }
        String rows = dimension.keepsHistory()
                ? with.step(
                        "last_" + number,
                        "each key's last version, ended or not",
                        dialect.firstOfEach(members, "vw_key", "version desc"))
                : members;
        joins.add(rows, rows + ".vw_key = " + key);
        return rows + ".vw_found";
    }

    /** Reading the dimension itself, a fact never names a row that the dimension lacks. */
    private Sql members(HubDimension dimension) {
        Dialect dialect = planning.dialect();
        String key = "d." + name(dimension.key());
        String rows = planning.table(dimension);
        List<String> joined = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        if (dimension.hasSequenceKeys()) {
            columns.add("k.hash_key as vw_key");
            joined.add("join " + new SequenceKeys(planning, dimension).table() + " k on k.sequence_key = " + key);
        } else if (dimension.keepsHistory()) {
            columns.add("h." + name(dimension.hub().hashKey()) + " as vw_key");
            joined.add("join " + locator.table(dimension.hub()) + " h on " + isItsHubRow(dimension));
        } else {
            columns.add(key + " as vw_key");
        }
        if (dimension.keepsHistory() && !dimension.where().isBlank()) {
            // Which version a row means is decided among all of them. One that is filtered out then finds nothing.
            joined.add("left join %s kept on kept.%s = %s".formatted(rows, name(dimension.key()), key));
            rows = Sql.bracketed(new DimensionQuery(planning, locator, dimension).unfiltered());
            key = "kept." + name(dimension.key());
        }
        columns.add(key + " as vw_found");
        if (dimension.keepsHistory()) {
            columns.add("d.version, d.valid_from, d.valid_to, d.is_current");
            dimension.historized().forEach(picked -> columns.add("d." + dialect.name(picked.name())));
        }
        return Sql.of("""
                select {columns}
                from {rows} d
                {joined}
                """)
                .with("columns", Sql.list(columns))
                .with("rows", rows)
                .with("joined", String.join("\n", joined));
    }

    private String isItsHubRow(HubDimension dimension) {
        HubTable hub = dimension.hub();
        // An erased business key is NULL, and by another tool's recipe two hash keys can share one, or one be blank.
        boolean isAmbiguous = hub.card().personal() || hub.conventions().hasTwoGhosts();
        // An optimizer has statistics only for bare columns, and overrates a join on expressions a hundredfold.
        boolean mayBeEmpty = isAmbiguous
                || hub.conventions().hashing().isForeign()
                || dimension.businessKeys().size() > 1;
        List<String> conditions = new ArrayList<>();
        dimension
                .businessKeys()
                .forEach(part -> conditions.add((mayBeEmpty ? "coalesce(%s, '') = coalesce(d.%s, '')" : "%s = d.%s")
                        .formatted(InputRows.typed(planning.dialect(), hub, "h", part), name(part))));
        if (isAmbiguous) {
            conditions.add("d." + name(dimension.key()) + " = "
                    + new DimensionKeys(planning, dimension).hashOf("h." + name(hub.hashKey()), "d.valid_from"));
        }
        return Sql.and(conditions);
    }

    private String durable(IdentityMapTable map, String raw, @Nullable String at) {
        String identity = "identity_" + number;
        joins.add(locator.table(map) + " " + identity, identity + ".hk_raw = " + raw);
        String durable = "coalesce(%s.hk_durable, %s)".formatted(identity, raw);
        if (at == null) {
            return durable;
        }
        // Before it was merged, a key may have had versions of its own.
        String own = "own_" + number;
        joins.add("members_%d %s".formatted(number, own), "%s.vw_key = %s and %1$s.version = 1".formatted(own, raw));
        return "case when %s < %s.valid_from and %s.vw_key is not null then %s else %s end"
                .formatted(at, identity, own, raw, durable);
    }

    private String day(DateDimension dimension) {
        ResolvedPick measure = requireNonNull(pointer.at());
        DateRows dates = new DateRows(planning, dimension);
        String key = dates.keyWithinBounds(planning.dialect().cast(joins.value(measure), DataType.DATE));
        if (dimension.where().isBlank()) {
            return key;
        }
        String kept = with.step(
                "kept_" + number,
                "the days that " + dimension.name() + " keeps",
                dates.keptAmong(locator.table(measure.table()), measure.from()));
        String found = kept + "." + name(dimension.key());
        joins.add(kept, found + " = " + key);
        return found;
    }

    private String referenceRow() {
        DimensionTable dimension = pointer.dimension();
        String alias = "members_" + number;
        List<RowText.Value> held = new ArrayList<>();
        List<RowText.Value> wanted = new ArrayList<>();
        for (int index = 0; index < pointer.on().size(); index++) {
            Column key = dimension.businessKeys().get(index);
            ResolvedPick measure = pointer.on().get(index);
            DataType common = key.type().widenedFor(measure.column().type()).orElse(DataType.TEXT);
            held.add(converted(alias + "." + name(key), key.type(), common));
            wanted.add(converted(joins.value(measure), measure.column().type(), common));
        }
        joins.add(planning.table(dimension) + " " + alias, asOneKey(held) + " = " + asOneKey(wanted));
        return alias + "." + name(dimension.key());
    }

    private RowText.Value converted(String value, DataType from, DataType to) {
        Dialect dialect = planning.dialect();
        return new RowText.Value(to.equals(DataType.TEXT) ? dialect.asText(value, from) : dialect.cast(value, to), to);
    }

    /** In a key of several columns NULL is a value like any other, as it is in the reference table. */
    private String asOneKey(List<RowText.Value> parts) {
        return parts.size() == 1 ? parts.get(0).sql() : "(" + new RowText(planning.dialect()).of(parts) + ")";
    }

    private String name(Column column) {
        return planning.dialect().name(column.name());
    }
}
