//! Runs the commands of `docs/ci.md`, with stand-ins for `terraform` and `gh`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use yaml_rust2::{Yaml, YamlLoader};

use super::{Outcome, RESIZE, RETAG, read, recorded, repository};

const STAND_INS: [(&str, &str); 2] = [
    ("terraform", "#!/bin/sh\n[ \"$1\" != show ] || cat \"$SHOWFILE\"\n"),
    ("gh", "#!/bin/sh\n[ \"$1 $2 $3 $4\" = 'pr comment 7 --body-file' ] && cp \"$5\" posted.md\n"),
];

fn snippet(heading: &str) -> Yaml {
    let page = read(repository().join("docs/ci.md"));
    let (_, section) = page.split_once(&format!("## {heading}\n")).unwrap();
    let (_, fenced) = section.split_once("```yaml\n").unwrap();
    YamlLoader::load_from_str(fenced.split_once("```").unwrap().0).unwrap().remove(0)
}

/// The `run` commands of a list of steps.
fn commands(steps: &Yaml) -> Vec<&str> {
    steps.as_vec().unwrap().iter().filter_map(|step| step["run"].as_str()).collect()
}

/// A checkout of a recorded configuration on a runner.
struct Job {
    folder: tempfile::TempDir,
    case: &'static str,
}

impl Job {
    fn new(case: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(recorded(case, "main.tf"), folder.path().join("main.tf")).unwrap();
        fs::copy(recorded(case, "plan.json"), folder.path().join("shown.json")).unwrap();
        for (name, script) in STAND_INS {
            let path = folder.path().join(name);
            fs::write(&path, script).unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        Self { folder, case }
    }

    fn run(&self, commands: &[&str]) -> Outcome {
        assert!(commands.iter().any(|command| command.contains("whyplan")), "{}", self.case);
        let built = Path::new(env!("CARGO_BIN_EXE_whyplan")).parent().unwrap();
        let path = format!("{}:{}:/usr/bin:/bin", self.folder.path().display(), built.display());
        let variables = [
            ("PULL_REQUEST", "7"),
            ("GITHUB_STEP_SUMMARY", "summary.md"),
            ("SHOWFILE", "shown.json"),
        ];
        let mut shell = Command::new("sh");
        shell.args(["-ec", &commands.join("\n")]).current_dir(&self.folder);
        shell.env("PATH", path).envs(variables).output().unwrap().into()
    }

    fn file(&self, name: &str) -> String {
        read(self.folder.path().join(name))
    }
}

#[test]
fn github_actions_comments_whether_or_not_the_gate_trips() {
    let workflow = snippet("GitHub Actions");
    let steps = commands(&workflow["jobs"]["plan"]["steps"]);
    for (case, status) in [(RESIZE, 1), (RETAG, 0)] {
        let job = Job::new(case);
        let outcome = job.run(&steps);
        assert_eq!(outcome.status, status, "{outcome:?}");
        assert!(job.file("posted.md").contains("`aws_instance."));
        assert_eq!(job.file("summary.md"), job.file("posted.md"));
    }
}

#[test]
fn github_actions_fails_when_terraform_shows_no_plan() {
    let job = Job::new(RETAG);
    fs::remove_file(job.folder.path().join("shown.json")).unwrap();
    let workflow = snippet("GitHub Actions");
    assert_ne!(job.run(&commands(&workflow["jobs"]["plan"]["steps"])).status, 0);
}

#[test]
fn gitlab_ci_keeps_the_html_report_whether_or_not_the_gate_trips() {
    let pipeline = snippet("GitLab CI");
    let script = pipeline["plan"]["script"].as_vec().unwrap();
    let script: Vec<_> = script.iter().map(|line| line.as_str().unwrap()).collect();
    let artifact = pipeline["plan"]["artifacts"]["paths"][0].as_str().unwrap();
    for (case, status) in [(RESIZE, 1), (RETAG, 0)] {
        let job = Job::new(case);
        let outcome = job.run(&script);
        assert_eq!(outcome.status, status, "{outcome:?}");
        assert!(outcome.stdout.contains("aws_instance."));
        assert!(job.file(artifact).contains("<h2>aws_instance."));
    }
}

#[test]
fn atlantis_reports_at_plan_and_refuses_at_apply() {
    let server = snippet("Atlantis");
    let stage = |name: &str| commands(&server["workflows"]["default"][name]["steps"]);
    let planned = Job::new(RESIZE).run(&stage("plan"));
    assert!(planned.status == 0 && planned.stdout.contains("REBOOT"), "{planned:?}");
    assert_eq!(Job::new(RESIZE).run(&stage("apply")).status, 1);
    assert_eq!(Job::new(RETAG).run(&stage("apply")).status, 0);
}
