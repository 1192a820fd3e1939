// The upgrade steps of CHANGELOG.md, as a script that was written for an earlier release takes them.

// These ask by netmail for what only the owner of a name may do.
const needsProof = /^(WATCH|UNWATCH|DIGEST (ON|OFF)|DRAW|RESIGN|CHALLENGE|BUY|ENTER)\b/im;
const hostSecret = "another-secret-of-the-host";

// These scenes lengthen their steps, and one has a mailer that sends nothing. Each is now an outage.
const unsteady = ["config", "robot"];

export function upgraded(step, scene) {
  if (step.at && unsteady.includes(scene)) {
    return { ...step, runsEvery: 3, dropsMailer: scene === "config" };
  }
  if (needsProof.test(step.mail ?? "")) {
    return { ...step, proved: true };
  }
  const sets = (key) => step.configure?.some((line) => line.startsWith(key));
  if (sets("web_secret") && !sets("host_secret")) {
    return { ...step, configure: [...step.configure, `host_secret = ${hostSecret}`] };
  }
  if (step.http?.endsWith("endpoint=grant")) {
    return { ...step, headers: { "X-ChessHive-Host-Secret": hostSecret } };
  }
  return step;
}
