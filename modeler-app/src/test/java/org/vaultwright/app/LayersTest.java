package org.vaultwright.app;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.run.Connector;

/** Holds the arrows between the modules, and keeps everything before the runner pure. */
class LayersTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.vaultwright");

    private static final DescribedPredicate<JavaClass> CORE = resideInAPackage("org.vaultwright.core..");
    private static final DescribedPredicate<JavaClass> CODEGEN = resideInAPackage("org.vaultwright.codegen..");
    private static final DescribedPredicate<JavaClass> APP = resideInAPackage("org.vaultwright.app..");
    private static final DescribedPredicate<JavaClass> JAVAFX = resideInAPackage("javafx..");
    private static final DescribedPredicate<JavaClass> JDBC = resideInAnyPackage(
            "java.sql..",
            "javax.sql..",
            "org.duckdb..",
            "org.postgresql..",
            "net.snowflake..",
            "org.apache.hive..",
            "com.databricks..");

    @Test
    void coreKnowsNoWindowAndNoLoadPattern() {
        forbid(CORE, JAVAFX.or(CODEGEN).or(APP));
    }

    @Test
    void codegenKnowsNoWindowAndNoDatabase() {
        forbid(CODEGEN, APP.or(JAVAFX).or(JDBC));
    }

    @Test
    void everythingBeforeTheRunnerKnowsNoDatabase() {
        forbid(
                resideInAnyPackage(
                        "org.vaultwright.core.model..",
                        "org.vaultwright.core.file..",
                        "org.vaultwright.core.resolver..",
                        "org.vaultwright.core.resolved..",
                        "org.vaultwright.core.check..",
                        "org.vaultwright.core.plan..",
                        "org.vaultwright.core.edit.."),
                JDBC.or(resideInAPackage("org.vaultwright.core.run..")));
    }

    @Test
    void appKnowsNoDatabaseAndOfCodegenOnlyThePlannerAndTheExports() {
        forbid(
                APP,
                JDBC.or(CODEGEN.and(not(name("org.vaultwright.codegen.SqlPlanner")))
                        .and(not(resideInAPackage("org.vaultwright.codegen.export..")))));
    }

    @Test
    void diagramsAndGesturesKnowNoWindow() {
        forbid(resideInAnyPackage("org.vaultwright.app.diagram..", "org.vaultwright.app.designer.gesture.."), JAVAFX);
    }

    /** {@code Connectors} lists the engines, which all build on its package. It alone may point back. */
    @Test
    void noPackagesDependOnEachOtherInACircle() {
        slices().matching("org.vaultwright.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(name("org.vaultwright.core.run.Connectors"), assignableTo(Connector.class))
                .check(PRODUCT);
    }

    private static void forbid(DescribedPredicate<JavaClass> layer, DescribedPredicate<JavaClass> unknown) {
        noClasses().that(layer).should().dependOnClassesThat(unknown).check(PRODUCT);
    }
}
