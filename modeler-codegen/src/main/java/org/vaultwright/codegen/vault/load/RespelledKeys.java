package org.vaultwright.codegen.vault.load;

import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.KeyTypes;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.StepAction;

/** Stops a run in which a key column has changed to or from text, if that would give a loaded key a second spelling. */
record RespelledKeys(TableLoad load) {
    private static final String LIKE_A_NUMBER = "[-+ .,']*[0-9][-+ .,'0-9]*([eE][-+]?[0-9]+)?";
    private static final String PLAIN_NUMBER = "0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)[.][0-9]*[1-9]";

    void guard() {
        load.definition().retypedKeys().stream()
                .filter(change -> change.isToOrFromText() && !change.respellsAll())
                .forEach(change -> {
                    if (change.before().equals(DataType.TEXT)) {
                        stored(change);
                    } else {
                        load.sourceOf(change.key().feed()).ifPresent(source -> delivered(change, source));
                    }
                });
    }

    private void stored(KeyTypes.Change change) {
        String keys = load.sql()
                .of("select {column} as vw_value from {table}")
                .with("column", load.sql().name(change.key().stored()))
                .toString();
        add(change, keys, change.key().from().type());
    }

    /** A spelling that the table holds has come from a feed that always read it as text. */
    private void delivered(KeyTypes.Change change, StagedSource source) {
        String keys = load.sql()
                .of("""
                select {value} as vw_value from {rows} s
                where not exists (select 1 from {table} t where t.{key} = s.{hash})
                """)
                .with("value", load.dialect().trim(source.column(change.key().from())))
                .with("rows", source.rows())
                .with("hash", source.key(change.key().feed()))
                .toString();
        add(change, keys, change.before());
    }

    private void add(KeyTypes.Change change, String keys, DataType typed) {
        Name table = load.sql().table().name();
        String query = Sql.of("""
                select distinct vw_value as {name}
                from (
                  {keys}
                ) spelled
                where {respelled}
                """)
                .with("name", load.sql().name(change.key().stored()))
                .with("keys", keys)
                .with("respelled", isRespelled(typed))
                .toString();
        load.guard(
                "See that the keys of " + table + " keep their spelling",
                new StepAction.Guard(
                        query,
                        "%s hashed %s as %s. As %s some keys are spelled differently, and would be added again"
                                .formatted(
                                        table,
                                        change.key().label(),
                                        change.before(),
                                        change.key().from().type()),
                        "Declare the column as %s, or key the table by a derived column of that type."
                                .formatted(change.before())));
    }

    /** Whether a text may be read as a value of this type, and isn't the type's own spelling of one. */
    private String isRespelled(DataType type) {
        return switch (type.kind()) {
            case DATE -> unlike(".*[0-9].*", "[0-9]{4}-[0-9]{2}-[0-9]{2}");
            case BOOLEAN -> unlike(".{1,5}", "true|false");
            default -> unlike(LIKE_A_NUMBER, PLAIN_NUMBER);
        };
    }

    private String unlike(String readable, String plain) {
        Dialect dialect = load.dialect();
        return dialect.matches("vw_value", readable) + " and not " + dialect.matches("vw_value", plain);
    }
}
