/** The CPU time that this process has used, in all its threads. */
function cpuMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
}

module.exports = { cpuMs };
