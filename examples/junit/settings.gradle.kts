rootProject.name = "junit-example"
