package dev.padron;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.padron");

    private static final String[] DOMAIN = Stream.of(
                    "users",
                    "credentials",
                    "sessions",
                    "recovery",
                    "roles",
                    "organizations",
                    "search",
                    "retention",
                    "migration",
                    "keys",
                    "settings",
                    "audit",
                    "provisioning")
            .map(name -> "dev.padron." + name + "..")
            .toArray(String[]::new);

    @Test
    void eachLayerCallsOnlyDownwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("entry")
                .definedBy("dev.padron.cli..", "dev.padron.transfer..")
                .layer("protocol")
                .definedBy("dev.padron.rest..", "dev.padron.scim..")
                .layer("domain")
                .definedBy(DOMAIN)
                .layer("documents")
                .definedBy("dev.padron.documents..")
                .layer("storage")
                .definedBy("dev.padron.storage..")
                .layer("base")
                .definedBy("dev.padron.capacity..", "dev.padron.json..", "dev.padron.problem..")
                .whereLayer("protocol")
                .mayOnlyAccessLayers("domain", "documents", "storage", "base")
                .whereLayer("domain")
                .mayOnlyAccessLayers("documents", "base")
                .whereLayer("documents")
                .mayOnlyAccessLayers("storage", "base")
                .whereLayer("storage")
                .mayOnlyAccessLayers("base")
                .whereLayer("base")
                .mayNotAccessAnyLayer()
                .check(SOURCE);
    }

    @Test
    void storageKnowsNothingOfJson() {
        noClasses()
                .that()
                .resideInAPackage("dev.padron.storage..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.padron.json..", "tools.jackson..")
                .check(SOURCE);
    }

    @Test
    void onlyTheCommandsNameAnEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "dev.padron.cli..", "dev.padron.storage.rocks..", "dev.padron.storage.postgres..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.padron.storage.rocks..", "dev.padron.storage.postgres..", "org.rocksdb..", "java.sql..")
                .check(SOURCE);
    }

    @Test
    void onlyTheEdgeKnowsTheTransport() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.padron.rest.http..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..", "io.netty..")
                .check(SOURCE);
    }
}
