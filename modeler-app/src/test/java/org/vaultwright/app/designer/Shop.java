package org.vaultwright.app.designer;

import java.nio.file.Path;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;

/** A small project of invented customers and orders. */
public final class Shop {
    public static final String CRM = """
            customer_id,name,email,Home Town,changed_at
            1,Ana,ana@crm.example,Porto,2024-01-01
            2,Ben,,Leeds,2024-01-02
            3,Ana B.,anab@crm.example,Porto,2024-01-03
            """;

    public static final String ORDERS = """
            order_id,customer_id,amount
            10,1,12.50
            11,1,8.00
            12,2,30.25
            """;

    public static final String VAULT = """
            format: 1
            connection: dv

            sources:
              crm: {file: crm.csv}
              orders: {file: orders.csv}

            # The things that we sell to.
            hubs:
              hub_customer:
                businessKeys: [customer_id]
                feeds: [crm, orders]
              hub_order:
                businessKeys: [order_id]
                feeds: [orders]

            links:
              sal_customer:
                ends: {duplicate_hk: hub_customer, master_hk: hub_customer}
              lnk_sale:
                ends: {order_hk: hub_order, customer_hk: hub_customer}
                feeds: [orders]

            satellites:
              sat_customer_crm: {parent: hub_customer, source: crm, attributes: [name, email]}
              sat_customer_web: {parent: hub_customer, source: crm, attributes: [email]}
              sat_order: {parent: hub_order, source: orders, attributes: [amount]}

            layout:
              sources.crm: [0, 0]
              sources.orders: [0, 240]
              hub_customer: [280, 40]
              hub_order: [280, 300]
              sal_customer: [560, 120]
              lnk_sale: [560, 260]
              sat_customer_crm: [820, 0]
              sat_customer_web: [820, 140]
              sat_order: [820, 360]
            """;

    public static final String BUSINESS = """
            format: 1
            vault: vault.hdv
            connection: bv
            linked: [sat_customer_web, sat_order, sal_customer]

            scd2:
              customer_360:
                inputs: [sat_customer_crm]

            layout:
              hub_customer: [0, 100]
              sat_customer_crm: [280, 0]
              sat_customer_web: [280, 140]
              sat_order: [0, 300]
              sal_customer: [280, 300]
              customer_360: [600, 60]
            """;

    public static final String MARTS = """
            format: 1
            businessVault: business.hbv
            """;

    private Shop() {}

    /** Paths and texts in turn. */
    public static String[] files() {
        return new String[] {
            "crm.csv", CRM, "orders.csv", ORDERS, "vault.hdv", VAULT, "business.hbv", BUSINESS, "marts.hdm", MARTS
        };
    }

    /** In memory only. */
    public static ProjectFiles project() {
        return ProjectFiles.empty(Path.of("shop"))
                .withText(Project.SETTINGS_FILE, """
                        format: 1
                        connections:
                          dv: {engine: duckdb, file: warehouse.duckdb}
                          bv: {engine: duckdb, file: warehouse.duckdb}
                        """)
                .withText(Path.of("vault.hdv"), VAULT)
                .withText(Path.of("business.hbv"), BUSINESS)
                .withText(Path.of("marts.hdm"), MARTS);
    }

    public static ModelCards modelCards(ProjectFiles files, String file) {
        return ModelCards.of(ProjectResolver.resolve(files.project(), RunContext.at(files.root())), Path.of(file))
                .orElseThrow();
    }
}
