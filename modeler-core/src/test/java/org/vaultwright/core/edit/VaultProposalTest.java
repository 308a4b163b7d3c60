package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.file.Library;
import org.vaultwright.core.file.ModelText;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.source.SourceEvidence;
import org.vaultwright.core.source.SourceProfile;

class VaultProposalTest {
    private static final int ROWS = 100;
    private static final List<SourceProfile> SHOP = List.of(
            profile("order_lines", "order_id", "line_no", "sku", "quantity"),
            profile("orders", "id!", "buyer_customer_id", "batch_id", "Placed On"),
            profile("customers", "CustomerID", "name!", "postal_code", "load_ts"),
            profile("products", "sku!", "title"),
            profile("phones", "customer_id", "phone"),
            profile("weather", "wind", "rain"));

    @Test
    void keysAndSharedColumnsBecomeHubsLinksAndSatellites() {
        VaultModel proposed = propose(withSources(VaultModel.BLANK, SHOP), SHOP);
        assertThat(ModelText.of(proposed.withSources(List.of()))).isEqualTo("""
                format: 1
                connection: main

                hubs:
                  hub_order:
                    businessKeys: [order_id]
                    feeds:
                      - {source: orders, keys: [id]}
                  hub_customer:
                    businessKeys: [CustomerID]
                    feeds: [customers, {source: phones, keys: [customer_id]}]
                  hub_product:
                    businessKeys: [sku]
                    feeds: [products]

                links:
                  lnk_order_product:
                    ends: {order_hk: hub_order, product_hk: hub_product}
                    dependentKeys: [line_no]
                    feeds: [order_lines]
                  lnk_order_buyer_customer:
                    ends: {order_hk: hub_order, buyer_customer_hk: hub_customer}
                    feeds:
                      - {source: orders, keys: {order_hk: [id], buyer_customer_hk: [buyer_customer_id]}}

                satellites:
                  sat_order_line:
                    parent: lnk_order_product
                    source: order_lines
                    attributes: [quantity]
                  sat_order:
                    parent: hub_order
                    source: orders
                    attributes: [batch_id, {name: placed_on, from: Placed On}]
                  sat_customer:
                    parent: hub_customer
                    source: customers
                    attributes: [name, postal_code, {name: load_ts_2, from: load_ts}]
                  sat_product:
                    parent: hub_product
                    source: products
                    attributes: [title]
                  sat_customer_phone:
                    parent: hub_customer
                    source: phones
                    kind: multi-active
                    attributes: [phone]
                """);
        assertThat(Soundness.errors(project(proposed))).isEmpty();
    }

    @Test
    void proposingAgainAddsNothing() {
        VaultModel once = propose(withSources(VaultModel.BLANK, SHOP), SHOP);
        assertThat(propose(once, SHOP)).isEqualTo(once);
    }

    @Test
    void aLaterSourceFeedsTheHubThatExists() {
        List<SourceProfile> later = List.of(profile("crm", "customer_id!", "email"));
        VaultModel proposed = propose(withSources(propose(withSources(VaultModel.BLANK, SHOP), SHOP), later), later);
        assertThat(proposed.hubs()).hasSize(3);
        assertThat(Named.find(proposed.satellites(), Name.of("sat_customer_crm")))
                .map(Satellite::parent)
                .contains(Name.of("hub_customer"));
        assertThat(Soundness.errors(project(proposed))).isEmpty();
    }

    @Test
    void aDeclaredForeignKeyLeadsToItsTablesHubWhateverItIsCalled() {
        List<SourceProfile> profiles = List.of(
                profile("employees", "employee_id!", "manager_id", "name"), profile("orders", "order_id!", "sold_by"));
        List<SourceEvidence> tables = List.of(
                new SourceEvidence(
                        profiles.get(0),
                        new DeclaredKeys(Name.listOf("employee_id"), List.of(toEmployees("manager_id"))),
                        Map.of()),
                new SourceEvidence(
                        profiles.get(1),
                        new DeclaredKeys(Name.listOf("order_id"), List.of(toEmployees("sold_by"))),
                        Map.of()));

        VaultModel proposed = VaultProposal.propose(withSources(VaultModel.BLANK, profiles), tables);

        assertThat(proposed.links().stream().flatMap(link -> link.ends().stream()))
                .extracting(end -> end.name() + " " + end.hub())
                .containsExactly(
                        "employee_hk hub_employee",
                        "manager_hk hub_employee",
                        "order_hk hub_order",
                        "sold_by_hk hub_employee");
        assertThat(Soundness.errors(project(proposed))).isEmpty();
    }

    @Test
    void aColumnWithAnotherSourcesKeysFeedsItsHub() {
        List<SourceProfile> profiles = List.of(
                profile("employees", "employee_id!", "name"), profile("orders", "order_id!", "rep_id", "shop_id"));
        List<SourceEvidence> files = List.of(
                new SourceEvidence(
                        profiles.get(0), DeclaredKeys.NONE, Map.of(Name.of("employee_id"), Set.of("E1", "E2", "E3"))),
                new SourceEvidence(
                        profiles.get(1),
                        DeclaredKeys.NONE,
                        Map.of(Name.of("rep_id"), Set.of("E1", "E3"), Name.of("shop_id"), Set.of("E1", "E2", "S3"))));

        VaultModel proposed = VaultProposal.propose(withSources(VaultModel.BLANK, profiles), files);

        assertThat(proposed.links().get(0).ends())
                .extracting(end -> end.name() + " " + end.hub())
                .containsExactly("order_hk hub_order", "rep_hk hub_employee", "shop_hk hub_shop");
    }

    private static DeclaredKeys.Foreign toEmployees(String column) {
        return new DeclaredKeys.Foreign(
                Name.listOf(column), Name.EMPTY, Name.of("employees"), Name.listOf("employee_id"));
    }

    private static VaultModel propose(VaultModel model, List<SourceProfile> profiles) {
        return VaultProposal.propose(
                model,
                profiles.stream()
                        .map(profile -> new SourceEvidence(profile, DeclaredKeys.NONE, Map.of()))
                        .toList());
    }

    private static Project project(VaultModel model) {
        return new Project(Library.FILES.project().settings().withGroups(List.of()), List.of(), List.of())
                .withModel(Path.of("shop.hdv"), model);
    }

    private static VaultModel withSources(VaultModel model, List<SourceProfile> profiles) {
        Stream<Source> added = profiles.stream()
                .map(profile -> Source.BLANK.withName(profile.source()).withFile(profile.source() + ".csv"));
        return model.withConnection(Name.of("main"))
                .withSources(Stream.concat(model.sources().stream(), added).toList());
    }

    /** A {@code !} marks a column whose values are unique. */
    private static SourceProfile profile(String source, String... columns) {
        return new SourceProfile(
                Name.of(source),
                ROWS,
                Stream.of(columns)
                        .map(column -> new SourceProfile.ColumnProfile(
                                Name.of(column.replace("!", "")),
                                DataType.TEXT,
                                0,
                                column.endsWith("!") ? ROWS : ROWS / 2))
                        .toList());
    }
}
