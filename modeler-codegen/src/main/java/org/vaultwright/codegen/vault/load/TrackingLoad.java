package org.vaultwright.codegen.vault.load;

import java.util.List;
import org.vaultwright.codegen.sql.Sql;

/** A record-tracking satellite stores each key and load date that it lacks, however old. */
record TrackingLoad(TableLoad load, SatelliteRows rows) {

    void plan() {
        String lacking = load.sql()
                .of("not exists (select 1 from {table} t where t.{key} = s.{staged} and t.{load_ts} = s.vw_load_ts)")
                .with("staged", rows.key())
                .toString();
        rows.insert(new With()
                .step(
                        "delivered",
                        "Sightings that %s doesn't hold yet"
                                .formatted(rows.satellite().name()),
                        rows.select(List.of(), List.of(lacking)))
                .step("new_rows", "Each once", Sql.of("""
                        select c.*, vw_load_ts as vw_stored_ts
                        from (
                          select d.*, row_number() over (partition by vw_key, vw_load_ts order by {preference}) as vw_copy
                          from delivered d
                        ) c
                        where vw_copy = 1
                        """).with("preference", Sql.list(rows.preference()))));
    }
}
