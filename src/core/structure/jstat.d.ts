declare module "jstat" {
  const jStat: { chisquare: { cdf(statistic: number, degreesOfFreedom: number): number } };
  export default jStat;
}
