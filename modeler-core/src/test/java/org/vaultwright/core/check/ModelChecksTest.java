package org.vaultwright.core.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolver.Draft;
import org.vaultwright.core.resolver.ProjectResolver;

class ModelChecksTest {
    private static final Draft SHOP = Draft.SHOP;

    private static List<Finding> findings(Draft draft) {
        return ModelChecks.of(draft.resolved());
    }

    @Test
    void aSoundProjectHasNoFindings() {
        assertThat(findings(SHOP)).isEmpty();
    }

    @ParameterizedTest(name = "{0}: {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PR001 | file: w.duckdb | file: "${UNSET}"
            PR003 | file: w.duckdb | file: w.duckdb, password: plain
            PR003 | file: w.duckdb | file: w.duckdb, properties: {s3_secret_access_key: plain}
            PR004 | file: w.duckdb | file: "a\\0b"
            PR006 | [v.hdv, v.hbv] | [v.hdv, w.hbv]
            MO001 | {parent: hub_customer, source: web, | {source: web,
            MO002 | connection: bv | connection: nowhere
            MO002 | vault: v.hdv | vault: w.hdv
            MO002 | {system: NEW}} | {system: SAP}}
            MO002 | sat_web.mail | sat_web.email
            MO002 | {system: OLD}, | {system: OLD, deletedBy: sat_web},
            MO002 | duplicate: twin_hk | duplicate: twin_hk, since: sat_crm.changed
            MO003 | from: sat_web.mail | from: mail
            MO004 | ref('first') | ref('frist')
            MO010 | crm_history: | sat_web_history:
            MO011 | pit: | hub_order:
            MO012 | [mail, points] | [mail, points, load_ts]
            MO012 | [mail, points] | [mail, {name: points, formerly: mail}]
            MO013 | hub_order: { | hub_order: {clusterBy: [nothing],
            MO014 | [mail, points] | [mail, Home Town]
            MO015 | sat_gone: | sat_of_sixty_characters_whose_history_view_would_have_over_63:
            MO016 | [mail, points] | [mail, vw_points]
            MO017 | {inputs: [sat_order]} | {inputs: [sat_order], calculations: {late: {type: boolean}}}
            DV001 | sat_order: { | sat_order: {keys: [id],
            DV001 | sat_web: { | sat_web: {keys: {customer_hk: [id]},
            DV002 | feeds: [{source: orders}] | attributes: [n], feeds: [{source: web}]
            DV003 | {twin_hk: [twin]} | {twin: [twin]}
            DV004 | keys: [login] | keys: [login, site]
            DV005 | {changed: date, | {id: double, changed: date,
            DV006 | [mail, points] | [mail, {name: points, type: integer}]
            DV007 | feeds: [{source: orders}] | attributes: [placed], feeds: [{source: orders}, {source: web}]
            DV010 | file: web.csv | file: web.csv, table: web
            DV011 | file: web.csv | table: web, optional: true
            DV012 | file: web.csv | file: web.csv, loadDate: points
            DV013 | file: web.csv | file: web.csv, loadDate: {column: at, fileName: yyyyMMdd}
            DV014 | file: web.csv | file: web.csv, dedupe: {by: [login]}
            DV015 | file: web.csv | file: web.csv, orderBy: lsn
            DV016 | file: web.csv | file: web.csv, maxDeletes: 50
            DV017 | file: web.csv | file: web.csv, derived: {points: {sql: "1"}}
            DV018 | sources:\\n | sources:\\n  spare: {file: spare.csv}\\n
            DV020 | {businessKeys: [order_no]} | {}
            DV021 | {order_hk: hub_order, customer_hk: hub_customer} | {order_hk: hub_order}
            DV022 | hubs:\\n | hubs:\\n  hub_idle: {businessKeys: [id]}\\n
            DV023 | , keys: {twin_hk: [twin]} | ``
            DV030 | kind: status | kind: status, attributes: [email]
            DV031 | kind: status | kind: multi-active
            DV032 | kind: status | kind: effectivity
            DV033 | attributes: [placed] | kind: effectivity, drivingKey: [order_hk, customer_hk]
            DV034 | delivery: full | delivery: delta
            DV035 | attributes: [placed] | kind: effectivity
            DV040 | uniqueKey: [id] | uniqueKey: [id], strategy: timestamp
            DV041 | uniqueKey: [id] | uniqueKey: [id], strategy: timestamp, updatedAt: score
            DV042 | {source: crm, uniqueKey | {source: web, hardDeletes: invalidate, uniqueKey
            BV001 | link: sal_same, master | link: lnk_placed, master
            BV002 | {link: sal_same, join: {twin_hk: customer_hk}} | sal_same
            BV003 | {link: sal_same, join: {twin_hk: customer_hk}} | {link: lnk_placed, join: {order_hk: order_hk}}
            BV004 | {twin_hk: customer_hk} | {twin_hk: order_hk}
            BV005 | ref('sat_crm_current') | ref('last')
            BV010 | [sat_order] | [sat_order, sat_crm]
            BV011 | sat_web: { | sat_web: {kind: multi-active,
            BV012 | [sat_order] | [sat_crm, sat_web]
            BV013 | from: sat_web.mail | from: sat_crm.email
            BV014 | [sat_order] | [sat_order], identityMap: idm
            BV015 | duplicate: twin_hk | duplicate: master_hk
            BV020 | [sat_order] | [sat_order], functionalTimestamp: changed
            BV020 | connection: bv | connection: bv\\ndefaults: {functionalTimestamp: chanded}
            BV021 | {system: NEW}} | {system: NEW, functionalTimestamp: mail}}
            BV022 | , rank: 2 | ``
            BV023 | rank: 2 | rank: 1
            BV024 | sat_web.mail | sat_web.points
            BV025 | sat_crm.email, rank: 1} | sat_crm.email, rank: 1}\\n      - {target: n, from: sat_crm.score}\\n      - {target: n, from: sat_web.points}
            BV030 | {system: OLD, to | {to
            BV031 | {system: OLD, to | {system: OLD, from: 2024-03-01, to
            BV032 | from: 2024-03-01 | from: 2024-03-02
            BV033 | sat_web: {system: NEW} | sat_web: {}
            BV034 | calendar: cutover | businessKeys: true
            BV040 | kind: status | attributes: [forgotten]
            BV050 | satellites: [sat_crm] | satellites: []
            BV051 | satellites: [sat_crm] | satellites: [sat_order]
            BV052 | pit: { | pit: {horizonDays: -1,
            BV053 | pit: { | pit: {start: 2024-02-01, end: 2024-01-01,
            DM001 | businessVault: v.hbv | businessVault: v.hbv\\nvault: v.hdv
            DM002 | grain: lnk_placed | grain: hub_order
            DM003 | grain: lnk_placed | grain: sal_same
            DM010 | type: 2 | type: 6
            DM011 | [customer.email] | [customer.email, sat_web.mail]
            DM012 | [customer.email] | []
            DM013 | sat_order: { | sat_order: {kind: multi-active,
            DM014 | [sat_order.placed] | [{from: sat_order.placed, current: true}]
            DM015 | {placed: date} | {placed: integer}
            DM016 | type: 2 | type: 1
            DM004 | at: placed | via: [sal_same, sal_same.master_hk]
            DM017 | type: 2 | type: 2, kind: date
            DM017 | type: 2 | type: 2, fiscalYearStart: 4
            DM017 | [customer.email] | [{from: customer.email, via: sal_same}]
            DM017 | at: placed | on: placed
            DM018 | type: 2 | type: 2, settleDays: -1
            DM018 | hub: hub_customer, type: 2, attributes: [customer.email] | kind: date, fiscalYearStart: 13
            DM018 | hub: hub_customer, type: 2, attributes: [customer.email] | kind: date, from: 2024-01-02, to: 2024-01-01
            DM020 | file: orders.csv | file: orders.csv, delivery: full
            DM020 | [sat_order.placed] | [sat_order.placed, customer.email]
            DM022 | grain: lnk_placed | grain: lnk_placed\\n    reconcile: {placed: {source: orders, sql: count(*)}}
            MO001 | grain: lnk_placed | grain: lnk_placed\\n    reconcile: {placed: {source: orders}}
            MO002 | grain: lnk_placed | grain: lnk_placed\\n    reconcile: {total: {source: orders, sql: count(*)}}
            """)
    void aSlipGivesItsFinding(String code, String sound, String slip) {
        Draft draft = SHOP.edit(sound.translateEscapes(), slip.replace("\\n", "\n") + (slip.endsWith(",") ? " " : ""));

        assertThat(findings(draft)).extracting(Finding::code).contains(code);
    }

    @Test
    void aSatelliteOfSetsRefusesAnOrderedSource() {
        Draft draft = SHOP.edit("kind: status", "kind: record-tracking")
                .edit("file: crm.csv", "file: crm.csv, orderBy: score");

        assertThat(findings(draft)).extracting(Finding::code).containsExactly("DV036");
    }

    @Test
    void aFactCannotGoViaALinkThatLacksItsHub() {
        Draft draft =
                SHOP.edit("grain: lnk_placed", "grain: hub_order").edit("at: placed", "via: sal_same, end: master_hk");

        assertThat(findings(draft)).extracting(Finding::code).contains("DM004");
    }

    @Test
    void aKeyNeedsWhatFindsItsKindOfDimension() {
        Draft undated = SHOP.edit("dimension: dim_customer, at: placed", "dimension: dim_customer");
        String ofHub = "hub: hub_customer, type: 2, attributes: [customer.email]";

        assertThat(findings(undated.edit(ofHub, "kind: date")))
                .extracting(Finding::code)
                .containsExactly("MO001");
        assertThat(findings(undated.edit(ofHub, "reference: ref_crm")
                        .edit("snapshots:", "references: {ref_crm: {source: crm, keys: [id]}}\nsnapshots:")))
                .extracting(Finding::code)
                .containsExactly("DM019");
    }

    @Test
    void aTotalNeedsASourceThatIsReadWhole() {
        Draft draft = SHOP.edit(
                "grain: lnk_placed",
                "grain: lnk_placed\n    calculations: {one: {type: integer, sql: '1'}}\n    reconcile: {one: {source: orders, sql: count(*)}}");

        assertThat(findings(draft)).isEmpty();
        assertThat(findings(draft.edit("file: orders.csv", "file: orders.csv, loadDate: {column: placed}")))
                .extracting(Finding::code)
                .containsExactly("DM021");
    }

    @Test
    void aFactThatKeepsDeletedRowsNeedsNoStatusSatellite() {
        assertThat(findings(SHOP.edit("file: orders.csv", "file: orders.csv, delivery: full")
                        .edit("grain: lnk_placed", "grain: lnk_placed\n    keepDeleted: true")))
                .isEmpty();
    }

    @Test
    void aMistypedNameSuggestsTheNearestAndBlamesNothingDownstream() {
        assertThat(findings(SHOP.edit("sat_web: {parent: hub_customer", "sat_web: {parent: hub_custmer")))
                .filteredOn(Finding::isError)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.place().keys()).containsExactly("satellites", "sat_web", "parent");
                    assertThat(finding.suggestion()).isEqualTo("hub_customer");
                });
    }

    @Test
    void aModelAboveAnUnreadableFileSaysSo() {
        ProjectFiles broken = SHOP.with("v.hdv", "format: [").files();

        assertThat(ModelChecks.of(ProjectResolver.resolve(broken.project(), SHOP.surroundings())))
                .extracting(Finding::code)
                .containsExactly("MO005");
    }

    @Test
    void anEnvironmentMustExistAndNameEveryConnectionThatIsWritten() {
        Draft draft = SHOP.edit(
                "groups:", "environments:\n  prod: {connections: {dv: {engine: duckdb, file: p.duckdb}}}\ngroups:");
        ResolvedProject prod = draft.where(around -> around.in(Name.of("prod"))).resolved();

        assertThat(findings(draft.where(around -> around.in(Name.of("test")))))
                .extracting(Finding::code)
                .containsExactly("PR002");
        assertThat(ModelChecks.of(prod)).extracting(Finding::code).containsExactly("PR005");
        assertThat(ModelChecks.of(prod, prod.models().subList(0, 1))).isEmpty();
    }

    @Test
    void aConnectionThatNoTargetUsesNeedsNoVariables() {
        assertThat(findings(SHOP.edit("connections:", "connections:\n  erp: {engine: duckdb, file: \"${UNSET}\"}")))
                .isEmpty();
    }
}
