package org.vaultwright.codegen.dimensional;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.ActiveLinks;
import org.vaultwright.codegen.derived.Calculations;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.Locator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.Ghosts;
import org.vaultwright.core.resolve.ActiveLink;
import org.vaultwright.core.resolve.FactTable;
import org.vaultwright.core.resolve.KeyedTable;
import org.vaultwright.core.resolve.LinkTable;

/** All the rows of a fact: one for each key of its grain, whatever its joins find. */
record FactQuery(Planning planning, Locator locator, FactTable fact) {
    String sql() {
        Dialect dialect = planning.dialect();
        With with = new With();
        List<DimensionLookup> lookups = IntStream.range(0, fact.pointers().size())
                .mapToObj(i ->
                        new DimensionLookup(planning, locator, fact.pointers().get(i), i + 1))
                .toList();
        with.step(
                "grain",
                "one row for each key of " + fact.grain().name() + ", with its latest measures",
                grain(with, lookups));
        List<String> joins = lookups.stream().map(lookup -> lookup.addTo(with)).toList();
        String keyed = with.step(
                "keyed",
                "what a dimension doesn't hold is its unknown member",
                Sql.of("""
                select {columns}
                from grain g
                {joins}
                """)
                        .with(
                                "columns",
                                Sql.list(Stream.concat(
                                        Stream.of("g.*"), lookups.stream().map(DimensionLookup::select))))
                        .with("joins", String.join("\n", joins)));
        String rows = Calculations.addTo(with, dialect, keyed, fact.calculations());
        return with.select("select " + dialect.names(fact.columns()) + "\nfrom " + rows);
    }

    private Sql grain(With with, List<DimensionLookup> lookups) {
        Dialect dialect = planning.dialect();
        KeyedTable grain = fact.grain();
        String hashKey = dialect.name(grain.hashKey().name());
        LatestValues measures = new LatestValues(with, dialect, locator, grain, fact.measures());
        String active = "";
        if (grain instanceof LinkTable link && !fact.effectivity().isEmpty()) {
            with.step(
                    "active",
                    "the relationships that haven't ended",
                    ActiveLinks.query(dialect, locator, new ActiveLink(link, fact.effectivity()), KeyFilter.ALL));
            active = "join active a on a.%s = p.%1$s".formatted(hashKey);
        }
        return Sql.of("""
                select p.{hashKey}, {columns}
                from {grain} p
                {active}
                {joins}
                where {isReal}
                """)
                .with("hashKey", hashKey)
                .with(
                        "columns",
                        Sql.list(Stream.of(
                                        Stream.of("p." + hashKey + " as vw_row"),
                                        lookups.stream().map(DimensionLookup::start),
                                        fact.measures().stream().map(measures::select))
                                .flatMap(items -> items)))
                .with("grain", locator.table(grain))
                .with("active", active)
                .with("joins", measures.joins())
                .with("isReal", Ghosts.isReal(grain.conventions(), "p." + hashKey));
    }
}
