package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

class SourceColumnChangeTest {
    private static final Path FILE = Path.of("vault.hdv");
    private static final String VAULT = """
            format: 1
            sources:
              shop:
                file: shop.csv
                columns: {%1$s: integer}
                derived: {twice: {sql: '2 * %2$s', type: integer}}
                where: '%2$s > 0'
                orderBy: %1$s
                dedupe: {by: [%1$s]}
              crm: {file: crm.csv}
            hubs:
              hub_customer: {businessKeys: [id], feeds: [{source: shop%3$s}, crm]}
              hub_item: {businessKeys: [sku]}
            links:
              lnk_sale:
                ends: {customer_hk: hub_customer, item_hk: hub_item}
                feeds: [{source: shop%4$s}]
            satellites:
              sat_shop: {parent: hub_customer, source: shop, attributes: [{name: number, from: %1$s}]}
              sat_crm: {parent: hub_customer, source: crm, attributes: [{name: number, from: id}]}
            references:
              ref_ids: {source: shop, keys: [{name: id%5$s}]}
            """;

    private static final Project BEFORE = project(VAULT.formatted("id", "id", "", "", ""));

    @Test
    void allThatReadsTheColumnFollowsAndNoTableChanges() {
        assertThat(renamed("id", "Client No"))
                .isEqualTo(project(VAULT.formatted(
                        "Client No",
                        "\"Client No\"",
                        ", keys: [Client No]",
                        ", keys: {customer_hk: [Client No]}",
                        ", from: Client No")));
    }

    @Test
    void aDerivedColumnTakesNoNameThatIsTaken() {
        assertThatThrownBy(() -> renamed("twice", "id"))
                .isInstanceOf(RefusedEdit.class)
                .hasMessageContaining("taken");
    }

    private static Project renamed(String from, String to) {
        return Renames.sourceColumn(BEFORE, FILE, Name.of("shop"), Name.of(from), Name.of(to));
    }

    private static Project project(String vault) {
        ProjectFiles files = ProjectFiles.empty(Path.of("shop"))
                .withText(Project.SETTINGS_FILE, "format: 1\n")
                .withText(FILE, vault);
        assertThat(files.findings()).isEmpty();
        return files.project();
    }
}
