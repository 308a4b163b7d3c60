package org.vaultwright.core.resolver;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

class ResolverTest {
    private static final Draft SHOP = Draft.SHOP;

    private static String columns(Draft draft, String table) {
        return draft.table(Table.class, table).columns().stream()
                .map(column -> column.name().text())
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hub_customer | customer_hk id load_ts record_source run_id
            lnk_placed   | placed_hk order_hk customer_hk load_ts record_source run_id
            sat_crm      | customer_hk load_ts record_source hashdiff email changed score run_id
            sat_order    | placed_hk load_ts record_source placed run_id
            sat_gone     | customer_hk load_ts record_source is_deleted run_id
            idm          | hk_raw hk_durable hk_master valid_from load_ts
            customer     | customer_hk id email valid_from valid_to record_source
            orders       | placed_hk placed valid_from valid_to record_source
            pit          | customer_hk snapshot_date sat_crm_ldts
            br           | placed_hk order_hk customer_hk sal_same_hk master_hk twin_hk
            dim_customer | customer_key id email version valid_from valid_to is_current
            fact_order   | placed_hk customer_key placed
            """)
    void eachTableHasItsColumns(String table, String expected) {
        assertThat(columns(SHOP, table)).isEqualTo(expected);
    }

    @Test
    void aHubIsReachedByItsOwnFeedsAndThenByLinks() {
        assertThat(SHOP.table(HubTable.class, "hub_customer").feeds())
                .extracting(feed -> feed.source() + "." + feed.keys().get(0).name())
                .containsExactly("crm.id", "web.login", "orders.id", "crm.twin");
    }

    @Test
    void aSatelliteTakesTheKeysOfItsParentsOneFeedFromItsSource() {
        assertThat(SHOP.table(SatelliteTable.class, "sat_web").feed())
                .isEqualTo(SHOP.table(HubTable.class, "hub_customer").feeds().get(1));
    }

    @Test
    void aRenamedHubKeepsTheHashKeyOfItsFirstName() {
        assertThat(columns(SHOP.edit("hub_order: {", "hub_order: {formerly: [hub_sale, hub_deal], "), "hub_order"))
                .startsWith("sale_hk ");
    }

    @Test
    void candidatesStandInRankOrder() {
        assertThat(SHOP.table(Scd2Table.class, "customer")
                        .timeline()
                        .targets()
                        .get(0)
                        .candidates())
                .extracting(candidate -> candidate.input().name().text())
                .containsExactly("sat_crm", "sat_web");
    }

    @Test
    void aTablesFunctionalTimestampAppliesToTheInputsThatHaveIt() {
        Draft dated = SHOP.edit("calendar: cutover", "calendar: cutover\n    functionalTimestamp: changed");

        assertThat(dated.table(Scd2Table.class, "customer").timeline().inputs())
                .extracting(input -> input.effective().name() + " " + input.effectiveFrom())
                .containsExactly("changed TABLE", "load_ts LOAD_DATE");
    }

    @Test
    void aTargetWidensToHoldAllItsInputs() {
        Draft numbers = SHOP.edit("sat_web.mail", "sat_web.points").edit("sat_crm.email", "sat_crm.score");

        assertThat(numbers.table(Scd2Table.class, "customer")
                        .timeline()
                        .targets()
                        .get(0)
                        .column()
                        .type())
                .hasToString("decimal(21,2)");
    }

    @Test
    void sqlTablesFollowWhatTheyRead() {
        assertThat(Named.names(TableLists.ofType(
                        ResolvedSqlTable.class, SHOP.resolved().tables())))
                .isEqualTo(Name.listOf("first", "last"));
    }

    @Test
    void aRefInACommentIsOnlyText() {
        assertThat(SHOP.table(ResolvedSqlTable.class, "first").sql().render(relation -> "x." + relation.name()))
                .isEqualTo("select * from x.sat_crm_current -- not {{ ref('this') }}");
    }

    @Test
    void aSnapshotTakesTheColumnsThatItsSourceTurnsOutToHave() {
        List<TypedColumn> header = Name.listOf("ID", "Home Town", "score").stream()
                .map(name -> TypedColumn.of(name, DataType.TEXT))
                .toList();
        Draft seen = SHOP.where(
                around -> around.knowing(Map.of(new CardId(Path.of("v.hdv"), Name.of("sources.crm")), header)));

        assertThat(columns(seen, "crm_history")).isEqualTo("id Home_Town score changed valid_from valid_to");
    }

    @Test
    void aDatabaseSourceBringsItsOwnTypes() {
        Draft table = SHOP.edit("{file: orders.csv, columns: {placed: date}}", "{table: public.orders}");
        List<TypedColumn> stored = List.of(TypedColumn.of(Name.of("placed"), DataType.TIMESTAMP));
        Draft seen = table.where(
                around -> around.knowing(Map.of(new CardId(Path.of("v.hdv"), Name.of("sources.orders")), stored)));

        assertThat(ModelChecks.of(table.resolved())).isEmpty();
        assertThat(seen.table(SatelliteTable.class, "sat_order")
                        .payload()
                        .get(0)
                        .type())
                .isEqualTo(DataType.TIMESTAMP);
    }

    @Test
    void variablesFillSchemasAndAnEmptyOneTakesTheFallback() {
        Draft draft = SHOP.edit("connection: dv", "connection: dv\nschema: ${STAGE}_${LAYER:-raw}")
                .where(around -> around.withVariables(Map.of("STAGE", "test", "LAYER", "")));

        assertThat(draft.table(Table.class, "hub_order").home().schema()).hasToString("test_raw");
    }

    @Test
    void everyKindOfBlankCardResolvesToFindingsAndNeverThrows() {
        for (CardKind kind : CardKind.values()) {
            Card blank = kind.blank(Name.of("fresh")).describedAs("Not finished.");
            Project project = SHOP.files().project();
            for (Project.ModelFile file : project.files()) {
                project = project.withModel(file.path(), file.model().withCard(blank));
            }

            List<Finding> findings = ModelChecks.of(ProjectResolver.resolve(project, SHOP.surroundings()));

            assertThat(findings.stream().anyMatch(Finding::isError))
                    .as(kind.label())
                    .isEqualTo(kind != CardKind.NOTE && kind != CardKind.CALENDAR);
        }
    }
}
