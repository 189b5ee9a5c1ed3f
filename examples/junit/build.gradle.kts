// The same project as pom.xml, for `gradle test`.
plugins { java }

repositories {
    mavenLocal { content { includeGroup("dev.jlit") } }
    mavenCentral()
}

dependencies {
    testImplementation(platform("org.junit:junit-bom:${findProperty("junit.version") ?: "6.1.3"}"))
    testImplementation("org.junit.jupiter:junit-jupiter")
    testImplementation("dev.jlit:lit-runner:0.3.0")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

tasks.test {
    useJUnitPlatform()
    // Gradle sees neither the lit files nor the compilers they run, and would call the task up to date.
    doNotTrackState("lit tests depend on files and tools outside the class path")
    testLogging.exceptionFormat = org.gradle.api.tasks.testing.logging.TestExceptionFormat.FULL
    // Unlike Maven, Gradle hands no -D option on to the tests, and hides what they print.
    systemProperties(providers.systemPropertiesPrefixedBy("jlit.").get())
    testLogging.showStandardStreams = true
}
