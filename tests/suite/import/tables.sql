-- The tables and columns of an AuroraDB.db that the mapping reads, with their declared types, and
-- three columns that it must not read: ShipFuelEfficiency, ConditionOne and ConditionalOrderOne.
CREATE TABLE DIM_MoveAction (MoveActionID INTEGER, Description TEXT);
CREATE TABLE DIM_OperationalGroup (Description TEXT, OperationalGroupID INTEGER);
CREATE TABLE DIM_PlanetaryInstallation (PlanetaryInstallationID INTEGER, Name TEXT, MaintenanceValue Double,
    InfrastructureValue Double, LGInfrastructureValue Double, CargoShuttleValue Double, MassRefuelling INTEGER);
CREATE TABLE FCT_AlienRace (ViewRaceID INTEGER, AlienRaceID INTEGER, ContactStatus INTEGER);
CREATE TABLE FCT_BannedBodies (SystemBodyID INTEGER, RaceID INTEGER);
CREATE TABLE FCT_Contacts (UniqueID INTEGER, GameID INTEGER, SystemID INTEGER, DetectRaceID INTEGER,
    ContactRaceID INTEGER, ContactName TEXT, Xcor Double, Ycor Double);
CREATE TABLE FCT_Fleet (FleetID INTEGER, GameID INTEGER, FleetName TEXT, OrbitBodyID INTEGER, RaceID INTEGER,
    SystemID INTEGER, Speed INTEGER, Xcor Double, Ycor Double, EntryJPID INTEGER, CycleMoves INTEGER,
    ConditionOne INTEGER, ConditionalOrderOne INTEGER, AvoidDanger Boolean, AvoidAlienSystems Boolean,
    NPROperationalGroupID INTEGER, ShippingLine INTEGER, UseMaximumSpeed Boolean, RedeployOrderGiven Boolean,
    MaxStandingOrderDistance INTEGER, AnchorFleetID INTEGER, DetachedStanding Boolean, DetachedConditional Boolean,
    IncludeSquadrons Boolean, IgnoreStanding Boolean, IgnoreConditional Boolean, AutoLP Boolean);
CREATE TABLE FCT_FleetConditionalOrder (GameID INTEGER, FleetID INTEGER, ConditionalOrderID INTEGER,
    ConditionID INTEGER, Priority INTEGER, CreateFWP INTEGER);
CREATE TABLE FCT_FleetStandingOrder (FleetID INTEGER, StandingOrderID INTEGER, Priority INTEGER, GameID INTEGER);
CREATE TABLE FCT_Game (GameID INTEGER, DefaultRaceID INTEGER, GameName TEXT, GameTime Double, OrbitalMotion INTEGER,
    OrbitalMotionAst INTEGER);
CREATE TABLE FCT_JumpPoint (WarpPointID INTEGER, GameID INTEGER, SystemID INTEGER, WPLink INTEGER, Xcor DOUBLE,
    Ycor DOUBLE, JumpGateStrength INTEGER);
CREATE TABLE FCT_LagrangePoint (LagrangePointID INTEGER, GameID INTEGER, SystemID INTEGER, PlanetID INTEGER,
    Xcor DOUBLE, Ycor DOUBLE);
CREATE TABLE FCT_Lifepods (LifepodID INTEGER, GameID INTEGER, SystemID INTEGER, ShipName TEXT, Crew INTEGER,
    Xcor Double, Ycor Double);
CREATE TABLE FCT_MineralDeposit (GameID INTEGER, MaterialID INTEGER, SystemBodyID INTEGER, Amount Double,
    Accessibility Double);
CREATE TABLE FCT_MissileType (MissileID INTEGER, GameID INTEGER, Size Double);
CREATE TABLE FCT_MoveOrders (MoveOrderID INTEGER, GameID INTEGER, RaceID INTEGER, FleetID INTEGER, MoveActionID INTEGER,
    MoveOrder INTEGER, StartSystemID INTEGER, DestinationType INTEGER, DestinationID INTEGER, PopulationID INTEGER,
    DestinationItemID INTEGER, MaxItems Double, OrderDelay INTEGER, MinDistance Double, NewWarpPointID INTEGER);
CREATE TABLE FCT_Population (PopulationID INTEGER, GameID INTEGER, RaceID INTEGER, SpeciesID INTEGER, PopName TEXT,
    Capital Numeric, ColonistDestination INTEGER, FuelStockpile REAL, LastColonyCost REAL, MaintenanceStockpile REAL,
    Population REAL, SystemBodyID INTEGER, MilitaryRestrictedColony Numeric, AutoRefuel Boolean);
CREATE TABLE FCT_PopulationInstallations (GameID INTEGER, PopID INTEGER, PlanetaryInstallationID INTEGER,
    Amount Double);
CREATE TABLE FCT_PopulationWeapon (GameID INTEGER, PopulationID INTEGER, MissileID INTEGER, Amount Double);
CREATE TABLE FCT_Race (RaceID INTEGER, GameID INTEGER, NPR Numeric, RaceTitle TEXT, MaintenanceCapacity INTEGER,
    FuelProduction REAL);
CREATE TABLE FCT_RaceJumpPointSurvey (GameID INTEGER, RaceID INTEGER, WarpPointID INTEGER, Explored INTEGER,
    MilitaryRestricted INTEGER);
CREATE TABLE FCT_RaceSurveyLocation (RaceID INTEGER, GameID INTEGER, SystemID INTEGER, LocationNumber INTEGER);
CREATE TABLE FCT_RaceSysSurvey (GameID INTEGER, RaceID INTEGER, SystemID INTEGER, Name TEXT, DangerRating INTEGER,
    ControlRaceID INTEGER, GeoSurveyDefaultDone Boolean, NoAutoRoute Boolean, MilitaryRestrictedSystem Boolean);
CREATE TABLE FCT_Ship (ShipID INTEGER, GameID INTEGER, FleetID INTEGER, ShipName TEXT, ActiveSensorsOn Boolean,
    AssignedMSID INTEGER, Destroyed Boolean, Fuel Double, LastOverhaul Double, LastShoreLeave Double,
    MaintenanceState INTEGER, MothershipID INTEGER, ShieldsActive Boolean, ShipClassID INTEGER,
    ShipFuelEfficiency Double, CurrentMaintSupplies Double, TractorParentShipID INTEGER);
CREATE TABLE FCT_ShipCargo (GameID INTEGER, ShipID INTEGER, CargoTypeID Numeric, CargoID INTEGER, Amount Double,
    SpeciesID INTEGER);
CREATE TABLE FCT_ShipClass (ShipClassID INTEGER, ClassName TEXT, GameID INTEGER, RaceID INTEGER, CargoCapacity INTEGER,
    ColonistCapacity INTEGER, EnginePower INTEGER, Commercial Boolean, FuelCapacity INTEGER, FuelEfficiency Double,
    FuelTanker INTEGER, GeoSurvey Double, GravSurvey INTEGER, Harvesters INTEGER, JGConstructionTime INTEGER,
    JumpDistance INTEGER, JumpRating INTEGER, MagazineCapacity Double, MaxSpeed INTEGER, MinimumFuel INTEGER,
    PlannedDeployment Double, SalvageRate INTEGER, Size Double, SupplyShip INTEGER, CargoShuttleStrength INTEGER,
    MinimumSupplies INTEGER, MaintSupplies INTEGER);
CREATE TABLE FCT_ShipWeapon (GameID INTEGER, ShipID INTEGER, MissileID INTEGER, Amount INTEGER);
CREATE TABLE FCT_ShippingLines (ShippingLineID INTEGER, GameID INTEGER, EmpireID INTEGER, LineName TEXT);
CREATE TABLE FCT_ShipyardTask (GameID INTEGER, ShipID INTEGER);
CREATE TABLE FCT_Species (SpeciesID INTEGER, GameID INTEGER, SpeciesName TEXT, Gravity Double, GravDev Double);
CREATE TABLE FCT_StandingOrderTemplate (GameID INTEGER, RaceID INTEGER, TemplateName TEXT, TemplateID INTEGER);
CREATE TABLE FCT_StandingOrderTemplateOrder (TemplateID INTEGER, Priority INTEGER, OrderID INTEGER, ConditionID INTEGER,
    GameID INTEGER, CreateFWP INTEGER);
CREATE TABLE FCT_Star (StarID INTEGER, GameID INTEGER, Xcor Double, Ycor Double);
CREATE TABLE FCT_SurveyLocation (SurveyLocationID INTEGER, GameID INTEGER, SystemID INTEGER, LocationNumber INTEGER,
    Xcor Double, Ycor Double);
CREATE TABLE FCT_System (SystemID INTEGER, GameID INTEGER, JumpPointSurveyPoints INTEGER);
CREATE TABLE FCT_SystemBody (SystemBodyID INTEGER, SystemID INTEGER, StarID INTEGER, GameID INTEGER, Name TEXT,
    BodyClass INTEGER, Radius INTEGER, Gravity Double, ParentBodyID INTEGER, BodyTypeID INTEGER, Year Double,
    TidalLock Boolean, HydroExt Double, Xcor Double, Ycor Double, FixedBody Boolean);
CREATE TABLE FCT_SystemBodyName (RaceID INTEGER, SystemBodyID INTEGER, GameID INTEGER, Name VARCHAR(50));
CREATE TABLE FCT_SystemBodySurveys (GameID INTEGER, RaceID INTEGER, SystemBodyID INTEGER);
CREATE TABLE FCT_Waypoint (WaypointID INTEGER, GameID INTEGER, RaceID INTEGER, SystemID INTEGER, OrbitBodyID INTEGER,
    CreationTime Double, Xcor Double, Ycor Double, Number INTEGER, WaypointType INTEGER, Name TEXT, JumpPointID INTEGER,
    FleetID INTEGER);
CREATE TABLE FCT_Wrecks (WreckID INTEGER, GameID INTEGER, SystemID INTEGER, OrbitBodyID INTEGER, Size Double,
    Xcor Double, Ycor Double);
