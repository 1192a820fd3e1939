// Debian's nginx with TLS, and php-fpm, run from a folder of the test's and on loopback alone.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const daemons = [];

// Asked to stop, php-fpm takes its workers with it.
after(() => Promise.all(daemons.map((daemon) => daemon.kill("SIGTERM") && once(daemon, "exit"))));

async function startDaemon(command, words, isReady) {
  const daemon = spawn(command, words, { stdio: ["ignore", "ignore", "inherit"] });
  daemons.push(daemon);
  process.on("exit", () => daemon.kill("SIGTERM"));
  while (!(await isReady())) {
    assert.equal(daemon.exitCode, null, `${command} did not start`);
    await sleep(50);
  }
}

function answers(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives the path of its socket. */
export async function startPhp(folder) {
  const name = readdirSync("/usr/sbin").find((each) => each.startsWith("php-fpm"));
  const [config, socket] = [join(folder, "fpm.conf"), join(folder, "php.sock")];
  const pool = ["[door]", `listen = ${socket}`, "pm = static", "pm.max_children = 2"];
  writeFileSync(config, ["[global]", `error_log = ${folder}/fpm.log`, ...pool, ""].join("\n"));
  await startDaemon(
    join("/usr/sbin", name ?? assert.fail("php-fpm is not installed")),
    ["--nodaemonize", "--allow-to-run-as-root", "--fpm-config", config],
    () => existsSync(socket),
  );
  return socket;
}

/** Its certificate is its own, so a page must be opened with `ignoreHTTPSErrors`. */
export async function startNginx(folder, port, locations) {
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout tls.key -out tls.crt";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "pipe" });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const config = join(folder, "nginx.conf");
  writeFileSync(
    config,
    `daemon off;
     master_process off;
     pid nginx.pid;
     error_log stderr crit;
     events {}
     http {
       include /etc/nginx/mime.types;
       access_log off;
       ${temporary.map((kind) => `${kind}_temp_path nginx-${kind};`).join("\n")}
       server {
         listen 127.0.0.1:${port} ssl;
         ssl_certificate tls.crt;
         ssl_certificate_key tls.key;
         ${locations}
       }
     }`,
  );
  await startDaemon("/usr/sbin/nginx", ["-e", "stderr", "-p", folder, "-c", config], () =>
    answers(port),
  );
}
