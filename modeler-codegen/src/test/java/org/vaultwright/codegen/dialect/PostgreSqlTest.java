package org.vaultwright.codegen.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.run.Databases;

class PostgreSqlTest {
    @ParameterizedTest
    @CsvSource({"'', off", "-c enable_nestloop=on, on"})
    void aLookUpByIndexLeavesNestedLoopsAsTheSessionHadThem(String options, String expected) {
        try (TestProject project = TestProject.in(Layout.POSTGRESQL)
                        .edit("vaultwright.yaml", "dv: {", "dv: {properties: {options: '" + options + "'}, ");
                Databases databases = project.writing()) {
            String setting = " as select current_setting('enable_nestloop')";
            List<Statement> statements = new ArrayList<>(
                    project.dialect("dv").byIndex(List.of(Statement.of("create table during" + setting))));
            statements.add(Statement.of("create table later" + setting));
            databases.of(Name.of("dv")).run(statements);

            assertThat(project.rows("select * from during, later")).containsExactly("on | " + expected);
        }
    }
}
